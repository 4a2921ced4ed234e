// An ellipse as Bézier curves, for formats that have none of their own.
#pragma once

#include <array>

#include "base/geometry.hpp"

namespace sugi::render {

// The control points of four cubics, from the right end clockwise, as SVG draws it.
inline std::array<Point, 13> ellipseCurve(Point middle, Point radii) {
  constexpr double k = 0.5522847498;  // the handle that makes a quarter circle
  std::array<Point, 13> points{{{1, 0},
                                {1, k},
                                {k, 1},
                                {0, 1},
                                {-k, 1},
                                {-1, k},
                                {-1, 0},
                                {-1, -k},
                                {-k, -1},
                                {0, -1},
                                {k, -1},
                                {1, -k},
                                {1, 0}}};
  for (Point& point : points) point = middle + Point{point.x * radii.x, point.y * radii.y};
  return points;
}

}  // namespace sugi::render
