// The shortest line between two points that keeps out of some boxes (A* on the visibility graph;
// Lozano-Pérez, Wesley 1979). It takes cubic time, so it is given only the few boxes that have proved to be
// in the way.
#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace sugi::layout::repair {

struct Hindrance {
  Box box;        // never entered
  double margin;  // bends lie this far out from its corners
};

// Includes both points. Empty if every way is longer than `limit`.
std::vector<Point> wayRound(Point from, Point to, std::span<const Hindrance> hindrances, double limit);

}  // namespace sugi::layout::repair
