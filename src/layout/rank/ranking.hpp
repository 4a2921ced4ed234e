// Gives each node a layer, with the least weighted span of all edges.
// Ensures: rank groups hold; an edge with a constraint spans at least its minimum length, down or up.
#pragma once

#include "layout/problem.hpp"

namespace sugi::layout {

struct Ranking {
  std::vector<int> layerOf;   // for each node; no layer is empty
  std::vector<double> steps;  // for each layer, how many rank separations lie above it
  bool fixed = false;         // later phases may not move a node to another layer
};

Ranking rankNodes(const Problem& problem);

// From a rank for each node, found in some other way.
Ranking rankingOf(const Problem& problem, const std::vector<std::int64_t>& ranks);

}  // namespace sugi::layout
