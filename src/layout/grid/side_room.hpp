// Plans the edges that stay in one layer, and makes room round the nodes for them, for loops, and for edges
// that must turn after they leave their port.
#pragma once

#include "layout/attachment.hpp"
#include "layout/grid/grid.hpp"

namespace sugi::layout {

void reserveSideRoom(const Problem& problem, Grid& grid);

// The direction in y in which an edge goes on from one of its ends.
double awayFrom(const EdgePlan& plan, int index);

// How one end of an edge meets its node, if the other end lies on the side `toward` (-1: left, 1: right).
Attachment attachmentFor(const Problem& problem, const Edge& edge, const EdgePlan& plan, int index,
                         double toward);

}  // namespace sugi::layout
