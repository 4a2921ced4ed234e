// The layered passes work from top to bottom only. Other directions are turned into that frame and back.
#pragma once

#include <memory>

#include "base/cancellation.hpp"
#include "layout/geometry/routes.hpp"

namespace sugi::layout {

constexpr bool isSideways(Direction direction) {
  return direction == Direction::LeftToRight || direction == Direction::RightToLeft;
}

constexpr Side startOf(Direction direction) {
  return std::array{kNorth, kSouth, kWest, kEast}[static_cast<int>(direction)];
}

Point intoFrame(Point p, Direction direction);

// Requires: a problem as problem.hpp describes it.
// Ensures: the same problem from top to bottom, with the sides of ports, titles and labels turned to match.
// Null if it is so already.
std::shared_ptr<const Problem> turnUpright(const Problem& problem, Cancellation& cancellation);

// Requires: a placement and routes of the upright problem. Ensures: the same of the problem as it was asked.
void turnBack(Direction direction, Placement& placement, Routes& routes, Cancellation& cancellation);

}  // namespace sugi::layout
