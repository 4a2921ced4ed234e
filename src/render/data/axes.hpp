// The coordinates of the data formats.
#pragma once

#include "render/frame.hpp"

namespace sugi::render::data {

struct Axes {
  double height = 0;  // of the drawing
  bool yDown = false;

  [[nodiscard]] Point operator()(Point point) const { return {point.x, yDown ? point.y : height - point.y}; }
};

constexpr Decimal inches(double points) { return {points / kPointsPerInch, 5}; }

}  // namespace sugi::render::data
