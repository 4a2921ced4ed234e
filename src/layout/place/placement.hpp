// The last pass of placement: it settles the room of each edge's label, and states where everything is.
// Requires: the x and y of each vertex, and the channels.
// Ensures: no node overlaps another, and each lies in its cluster.
#pragma once

#include "layout/place/channels.hpp"

namespace sugi::layout {

Placement finishPlacement(const Problem& problem, const Channels& channels, LayeredGraph& graph,
                          Cancellation& cancellation);

}  // namespace sugi::layout
