// Places the labels that get no room of their own: those at the ends of edges, and outer labels.
// Requires: nodes, clusters, routes and each Edge::label in their final places.
// Ensures: every such label is beside its owner, on no node, cluster title or other label, and off the edges
// where it can be. Nothing else moves, and labels may reach outside Result::size.
#pragma once

#include "layout/problem.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

void placeOuterLabels(const Problem& problem, Result& result);

}  // namespace sugi::layout
