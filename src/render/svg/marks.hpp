// Shapes, text and images as SVG elements. As in dot, y is 0 at the foot of the drawing and negative above.
#pragma once

#include <string>
#include <vector>

#include "render/svg/embedded_images.hpp"
#include "render/svg/styles.hpp"

namespace sugi::render::svg {

class MarkWriter {
 public:
  // Without `embedded`, images are referred to by their names.
  MarkWriter(const scene::Scene& scene, Styles& styles, const EmbeddedImages* embedded, Buffer& out);

  // Any of the scene's marks but a link. The first run of a line writes the whole line.
  void write(const scene::Mark& mark);

  // In compact SVG, text inherits the commonest font from the element that gets these attributes.
  void writeInheritedFont();

 private:
  void spellFonts();
  void writePaint(std::string_view attribute, int paint);
  void writeOpacity(std::string_view attribute, int paint);
  void openShape(std::string_view element, const scene::Mark& mark);
  void writeEllipse(const scene::Mark& mark);
  void writePoints(std::span<const Point> points);
  void writeShape(const scene::Mark& mark);
  void writeRunStyle(const scene::Mark& mark);
  void writeMixedLine(std::span<const scene::Mark> marks);
  void writeText(const scene::Mark& mark);
  void writeImage(int index);

  [[nodiscard]] Point lifted(Point point) const { return {point.x, point.y - floor_}; }

  const scene::Scene& scene_;
  Styles& styles_;
  const EmbeddedImages* embedded_;
  Buffer& out_;
  double floor_;
  bool compact_;
  const scene::Font* inherited_ = nullptr;
  std::vector<std::string> fontAttributes_;  // for each of the scene's fonts
};

}  // namespace sugi::render::svg
