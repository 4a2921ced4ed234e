// A label has room beside a dummy of its edge, but an edge seldom runs vertically through its dummies. So
// labels and dummies take their last x from where their edges would run without them, and fewer edges bend.
#pragma once

#include "layout/layered/layered_graph.hpp"

namespace sugi::layout {

// Each layer keeps its order, nothing in it overlaps, and nodes and borders stay where they are.
void alignLabelDummies(const Problem& problem, LayeredGraph& graph, Cancellation& cancellation);

}  // namespace sugi::layout
