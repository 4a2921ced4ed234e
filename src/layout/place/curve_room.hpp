// The heights that curved edges need between layers. Edges that run far along a gap lie side by side there,
// and part only if it is high enough. An edge between two ports needs room for an S.
#pragma once

#include "layout/place/channels.hpp"

namespace sugi::layout {

// Requires the x of each vertex.
void makeRoomForCurves(const Problem& problem, const LayeredGraph& graph, Channels& channels,
                       Cancellation& cancellation);

}  // namespace sugi::layout
