// The phases lay out from top to bottom only. Other flows are turned into that frame and back.
#pragma once

#include "layout/result.hpp"

namespace sugi::layout {

enum class Side : std::uint8_t { Top, Right, Bottom, Left };

constexpr bool isSideways(Direction direction) {
  return direction == Direction::LeftToRight || direction == Direction::RightToLeft;
}

// The sign of x on which loops and edge labels lie: right of an upright edge, above a level one.
constexpr double outerSign(Direction direction) { return isSideways(direction) ? -1 : 1; }

Point intoFrame(Point p, Direction direction);

// Sizes, ports and outlines as the phases see them. The settings keep the flow that was asked for.
Problem turnedUpright(const Problem& problem);

// Where a cluster's title lies in the upright frame, and how far along that side: 0, 0.5 or 1.
Side titleSide(const Cluster& cluster, Direction direction);
double titleShare(const Cluster& cluster, Direction direction);

void turnBack(Result& result);

// Moves the drawing so that it starts at the origin, and sets its size.
void fitBounds(const Problem& problem, Result& result);

}  // namespace sugi::layout
