// The shortest line down through a series of portals (the funnel method; Lee, Preparata 1984).
#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace sugi::layout {

constexpr bool areNear(Point a, Point b, double within) { return dot(a - b, a - b) <= within * within; }

// At its y, the line may not be left of a left post, nor right of a right post. A point is both.
struct Portal {
  Point at;
  Point corner;     // what a rounded bend there must still go round
  double side = 0;  // of the line: -1 for a left post, 1 for a right post, 0 for a point

  static Portal point(Point at) { return {at, {kFar, at.y}, 0}; }
};

// Drops the portals that are too far out to touch a line between two points, and sorts the rest from the top.
// They come nearly sorted.
void keepPortalsInReach(Point from, std::vector<Portal>& portals, Point to);

// Appends the bends between `from` and `to`. Portals that are not between their heights are ignored.
void shortestPath(Point from, std::span<const Portal> portals, Point to, std::vector<Point>& bends);

}  // namespace sugi::layout
