// The classes and rules through which compact SVG is painted, and through which theme=auto repaints.
#pragma once

#include <string>
#include <vector>

#include "render/buffer.hpp"
#include "scene/scene.hpp"

namespace sugi::render::svg {

constexpr std::string_view dashPattern(scene::Dash dash) {
  return dash == scene::Dash::Dashed ? "5,2" : "1,5";
}

constexpr std::string_view keywordOf(scene::Anchor anchor) {
  if (anchor == scene::Anchor::Start) return "start";
  return anchor == scene::Anchor::Middle ? "middle" : "end";
}

constexpr Decimal opacityOf(scene::Colour colour) { return {colour.alpha / 255.0, 6}; }

// "#rrggbb", without the alpha.
Buffer& operator<<(Buffer& out, scene::Colour colour);

class Styles {
 public:
  explicit Styles(const scene::Scene& scene);

  // Whether the drawing has a style sheet of its own.
  [[nodiscard]] bool needed() const;

  // A class name made from the drawing's content. Every rule and every gradient's id starts with it, so that
  // drawings in one page leave each other alone.
  [[nodiscard]] std::string_view scope() const { return scope_; }

  // Writes the class attribute of one of the scene's marks, if it has one.
  void writeClass(Buffer& out, const scene::Mark& mark) const {
    const int number = classOfMark_.empty() ? kNone : classOfMark_[&mark - scene_.marks.data()];
    if (number != kNone) out.put(" class=\"_", number, '"');
  }

  // The value of a fill or stroke, without its opacity.
  void writePaint(Buffer& out, int paint) const;

  // Gradients are defined where they are first used.
  void defineGradientsOf(Buffer& out, const scene::Mark& mark) {
    if (!defined_.empty()) {
      define(out, mark.fill);
      define(out, mark.stroke);
    }
  }

  void writeRules(Buffer& out) const;

 private:
  // All that a class says of a mark.
  struct Look {
    int fill;
    int stroke;
    std::int64_t penHundredths;
    scene::Dash dash;
    scene::Anchor anchor;
    bool isText;

    friend auto operator<=>(const Look&, const Look&) = default;
  };

  struct Rule {
    std::string_view selector;  // within the scope
    int number;                 // follows the selector; kNone for a rule that marks need no class for
    Look look;
  };

  [[nodiscard]] Look lookOf(const scene::Mark& mark) const;
  [[nodiscard]] bool isPlain(const Look& look) const;
  void classify();
  void define(Buffer& out, int paint);
  void writeStop(Buffer& out, int paint, double offset) const;
  void writeSelector(Buffer& out, std::string_view selector, int number) const;
  void writeProperty(Buffer& out, std::string_view property, int paint) const;
  void writeLook(Buffer& out, const Look& look) const;
  [[nodiscard]] bool darkens(int paint) const;
  void writeDarkRules(Buffer& out) const;

  const scene::Scene& scene_;
  std::string scope_;
  std::vector<Rule> rules_;
  std::vector<int> classOfMark_;
  std::vector<std::uint8_t> defined_;  // for each gradient
};

}  // namespace sugi::render::svg
