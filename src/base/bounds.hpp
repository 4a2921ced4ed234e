// The smallest box round some points.
#pragma once

#include <span>

#include "base/geometry.hpp"

namespace sugi {

constexpr Box spanned(Point a, Point b) { return united(united(kNoBox, a), b); }

// kNoBox if there are none.
constexpr Box spanned(std::span<const Point> points) {
  Box box = kNoBox;
  for (const Point point : points) box = united(box, point);
  return box;
}

}  // namespace sugi
