// Chooses the point in each node that an edge aims at, so that the ends of a fan are spread apart.
#pragma once

#include "layout/grid/grid.hpp"

namespace sugi::layout::route {

struct Anchor {
  Point at;                // from the node's centre
  bool onOutline = false;  // the edge starts just there
};

// For each edge that goes through layers, its upper and lower anchor. Requires the pieces of each item
// sorted.
std::vector<std::array<Anchor, 2>> spreadAnchors(const Problem& problem, const Grid& grid);

}  // namespace sugi::layout::route
