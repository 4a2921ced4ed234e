// Where the drawing lands on an output. Pictures and maps share it, so they match even across runs.
#pragma once

#include <algorithm>
#include <cmath>

#include "render/number.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

constexpr double kPointsPerInch = 72;
constexpr double kScreenDpi = 96;

// Part of the pixel limit, beside Page::mostPixels. Browsers and libpng refuse longer sides.
constexpr double kMaxPixelSide = 1000000;

// What is written as 436.50 becomes 437, so that a layout read back from two decimals keeps its size.
inline int wholeUnits(double length) {
  return static_cast<int>(std::max<std::int64_t>(nearest(length + 0.005), 1));
}

struct Frame {
  scene::Page page;
  Size margin;      // on each side, in points
  double zoom = 1;  // output units to the point

  // Of the whole output, in its units.
  [[nodiscard]] Size size() const {
    const Size extent = page.extent();
    return {(extent.width + 2 * margin.width) * zoom, (extent.height + 2 * margin.height) * zoom};
  }

  // The same in whole units, at least 1.
  [[nodiscard]] int columns() const { return wholeUnits(size().width); }
  [[nodiscard]] int rows() const { return wholeUnits(size().height); }

  // From the drawing's coordinates to the output's, whose top left is (0, 0).
  [[nodiscard]] Point place(Point point) const {
    return (page.place(point) + Point{margin.width, margin.height}) * zoom;
  }

  // Output units to a length of 1 in the drawing.
  [[nodiscard]] double scale() const { return page.scale * zoom; }
};

// A frame without the pixel limit; `dpi` applies where the page has none.
inline Frame screenFrame(const scene::Page& page, double dpi) {
  return {page, page.margin.value_or(Size{}), (page.dpi > 0 ? page.dpi : dpi) / kPointsPerInch};
}

// 1, or the factor below 1 that brings the page within the pixel limit.
inline double shrinkage(const scene::Page& page) {
  const Size size = screenFrame(page, kScreenDpi).size();
  const double bySide = kMaxPixelSide / std::max({size.width, size.height, 1.0});
  const double byArea = std::sqrt(page.mostPixels / std::max(size.width * size.height, 1.0));
  return std::min({1.0, bySide, byArea});
}

// For PNG, JPEG and maps.
inline Frame pixelFrame(const scene::Page& page) {
  Frame frame = screenFrame(page, kScreenDpi);
  frame.zoom *= shrinkage(page);
  return frame;
}

}  // namespace sugi::render
