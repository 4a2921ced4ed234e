// Draws the edges of a placed grid. A passage only says between which two obstacles an edge goes: the edge is
// a taut string round their corners, with its bends rounded.
// Ensures: every edge has a curve, which passes through no other node and no title.
#pragma once

#include "layout/grid/grid.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

Result routeEdges(const Problem& problem, Grid& grid);

// The nodes and clusters alone.
Result unrouted(const Problem& problem, const Grid& grid);

}  // namespace sugi::layout
