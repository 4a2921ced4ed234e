// A graph taken from its text as far as its measures, or on to its scene.
#pragma once

#include <string>

#include "layout/arrange.hpp"
#include "measure/measure.hpp"
#include "parse/dot/parser.hpp"
#include "scene/compose.hpp"

namespace sugi::testing {

// The statements are those of a digraph G whose text is Helvetica 10, in which "vector" is 31 by 11 points.
// They start on line 1. The one image that exists is "art/logo.svg", of 60 by 30 points.
struct Measured {
  explicit Measured(const std::string& statements, bool dropScriptUrls = false, Limits limits = {})
      : reader(
            "digraph G { fontname=Helvetica fontsize=10 node [fontname=Helvetica fontsize=10] "
            "edge [fontname=Helvetica fontsize=10] " +
                statements + "}",
            "test.dot"),
        reporter(reader.source().get()),
        graph(reader.next({}, reporter).value()),
        diagram(measure::measure(graph, {fonts, reporter, limits, readFile, dropScriptUrls})) {}

  static std::optional<std::string> readFile(std::string_view path) {
    if (path != "art/logo.svg") return std::nullopt;
    return R"(<svg xmlns="http://www.w3.org/2000/svg" width="60pt" height="30pt"/>)";
  }

  // One line for each.
  [[nodiscard]] std::string warnings() const {
    std::string all;
    for (const Diagnostic& warning : reporter.diagnostics()) all += warning.message + "\n";
    return all;
  }

  // The runs of a label, with a bar between them.
  [[nodiscard]] std::string words(const measure::Label& label) const {
    std::string all;
    for (const measure::Piece& piece : pieces(label, measure::PieceKind::Text)) {
      all.append(all.empty() ? "" : "|").append(diagram.runs[piece.item].text);
    }
    return all;
  }

  [[nodiscard]] std::vector<measure::Piece> pieces(const measure::Label& label,
                                                   measure::PieceKind kind) const {
    std::vector<measure::Piece> found;
    for (const measure::Piece& piece : slice(diagram.pieces, label.pieces)) {
      if (piece.kind == kind) found.push_back(piece);
    }
    return found;
  }

  text::FontSet fonts;
  parse::DotReader reader;
  Reporter reporter;
  model::Graph graph;
  measure::MeasuredGraph diagram;
  const layout::Problem& problem = diagram.problem;
};

struct Drawn : Measured {
  explicit Drawn(const std::string& statements)
      : Measured(statements), scene(scene::compose(diagram, layout::arrange(problem), reporter)) {}

  [[nodiscard]] std::vector<scene::Mark> marks(scene::GroupKind kind, int object = 0) const {
    for (const scene::Group& group : scene.groups) {
      if (group.kind == kind && group.object == object)
        return {scene.marksOf(group).begin(), scene.marksOf(group).end()};
    }
    return {};
  }

  [[nodiscard]] Box bounds(const scene::Mark& mark) const {
    Box box = kNoBox;
    for (const Point point : scene.pointsOf(mark.points)) box = united(box, point);
    return box;
  }

  scene::Scene scene;
};

// To one decimal, so that sizes and boxes can be compared as text.
inline std::string spelled(std::initializer_list<double> numbers) {
  std::string text;
  for (const double number : numbers) {
    const auto tenths = static_cast<long long>(std::floor(std::abs(number) * 10 + 0.5));
    text.append(text.empty() ? "" : " ")
        .append(number < 0 && tenths > 0 ? "-" : "")
        .append(std::to_string(tenths / 10));
    if (tenths % 10 != 0) text += "." + std::to_string(tenths % 10);
  }
  return text;
}

inline std::string spelled(Size size) { return spelled({size.width, size.height}); }
inline std::string spelled(const Box& box) { return spelled({box.left, box.top, box.right, box.bottom}); }

inline std::string spelled(Colour colour) {
  std::string text = "#";
  for (const unsigned level : {colour.red, colour.green, colour.blue, colour.alpha}) {
    text.append({"0123456789abcdef"[level / 16], "0123456789abcdef"[level % 16]});
  }
  return colour.alpha == 255 ? text.substr(0, 7) : text;
}

inline bool mentions(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace sugi::testing
