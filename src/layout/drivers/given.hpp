// Draws a problem whose nodes have their places already, with only the passes that know no layers.
#pragma once

#include "layout/context.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

// With all that does not depend on places: which are lanes, where their flow starts, and their headers.
std::vector<PlacedCluster> unplacedClusters(const Problem& problem);

// Round the given nodes, where they are not given themselves.
std::vector<PlacedCluster> fitClusters(const Problem& problem);

// Routes the edges that have no given curve, and places the labels that have no free given place.
Result completeDrawing(Problem problem, std::vector<PlacedCluster> clusters, Context& context);

}  // namespace sugi::layout
