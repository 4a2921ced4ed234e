// A label has room beside a dummy of its edge, but an edge seldom runs vertically through its dummies. So
// labels and dummies take their last x from where their edges would run without them, and fewer edges bend.
#pragma once

#include "layout/layered/layered_graph.hpp"

namespace sugi::layout {

// A label may change places with its dummy in LayeredGraph::ofLayer. Nothing overlaps, and nodes and borders
// stay.
void alignLabelDummies(const Problem& problem, LayeredGraph& graph, Cancellation& cancellation);

}  // namespace sugi::layout
