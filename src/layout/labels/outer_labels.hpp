// Places the labels that get no room of their own: those at the ends of edges, and outer labels.
// Requires: nodes, clusters and routes in their final places.
// Ensures: every such label is beside its owner, on no node, cluster title or other label, and off the edges
// where it can be. So is each Edge::label, which moves only if it is not. Labels may reach outside
// Result::size.
#pragma once

#include "layout/problem.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

void placeOuterLabels(const Problem& problem, Result& result);

}  // namespace sugi::layout
