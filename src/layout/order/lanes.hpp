// Swimlanes stand side by side with nothing between them, and edges between lanes run through those they
// pass.
#pragma once

#include "layout/order/ordering.hpp"

namespace sugi::layout {

bool hasAnyLanes(const Problem& problem);

// Dummies between two swimlanes go into the left one, and nodes to the right of the last. Dummies of
// edges between lanes go into the swimlane or band that they stand next to.
void closeLanes(const Problem& problem, std::vector<LayerEntry>& row);

}  // namespace sugi::layout
