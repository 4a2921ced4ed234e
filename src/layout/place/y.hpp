// Gives every layer its y, and every cluster its box and title, and spreads the drawing if the author asks.
// Requires: the x of each vertex, and the channels.
// Ensures: layers do not overlap, and each gap between them is as high as its channel needs.
#pragma once

#include "layout/place/channels.hpp"

namespace sugi::layout {

void assignY(const Problem& problem, const Channels& channels, LayeredGraph& graph,
             Cancellation& cancellation);

// By how much to spread a drawing, in x and y, to meet the aspect or size asked for.
Point stretchFactors(const Settings& settings, Size size);

}  // namespace sugi::layout
