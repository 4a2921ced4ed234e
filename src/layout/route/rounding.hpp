// Turns a line with bends into a smooth curve: each bend becomes the widest parabola that its neighbours and
// the corners inside it allow. The curve turns no more than the line did.
#pragma once

#include "layout/route/taut_string.hpp"

namespace sugi::layout::route {

struct Rounding {
  std::span<const Gate> gates;     // sorted
  std::span<const Point> corners;  // a few more, in any order
  double straightAtStart = 0;      // lengths to leave straight, for arrowheads
  double straightAtEnd = 0;
  double longestLeg = kFar;  // how far from a bend its curve may start; 0 leaves the bends sharp
  bool sweeping = false;     // a curve takes all the room on both sides, however uneven that is
};

// Replaces `curve` by 3n + 1 control points.
void roundBends(std::span<const Point> line, const Rounding& rounding, std::vector<Point>& curve);

}  // namespace sugi::layout::route
