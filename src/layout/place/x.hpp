// Gives every vertex its x.
// Requires: a layered graph, and its bundles.
// Ensures: each layer keeps its order and nothing in it overlaps; a cluster's sides are vertical, and
// far enough apart for its title.
#pragma once

#include "layout/layered/layered_graph.hpp"

namespace sugi::layout {

// With a previous layout, which may be null, the old nodes of a large drawing keep their places.
void assignX(const Problem& problem, const Bundles& bundles, const PreviousLayout* previous,
             const PlaceOptions& options, LayeredGraph& graph, Cancellation& cancellation);

}  // namespace sugi::layout
