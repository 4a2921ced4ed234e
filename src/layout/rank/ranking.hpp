// Gives each node a layer, with the least weighted span of all edges (Gansner, Koutsofios, North, Vo 1993).
// Requires: an upright problem.
// Ensures: no layer is empty; rank groups hold; each constraint spans its minimum length, down or up.
#pragma once

#include "base/cancellation.hpp"
#include "layout/rank/previous_layout.hpp"

namespace sugi::layout {

using Ranks = std::vector<std::int64_t>;

struct Ranking {
  std::vector<int> layerOf;         // for each node
  std::vector<double> separations;  // for each layer, how many rank separations lie above it
  bool fixed = false;               // later passes may not move a node to another layer

  [[nodiscard]] int spanOf(const Edge& edge) const {
    return layerOf[edge.head.node] - layerOf[edge.tail.node];
  }
};

// With a previous layout, which may be null, its rows stay together.
Ranking rankNodes(const Problem& problem, const PreviousLayout* previous, Cancellation& cancellation);

// From a rank for each node, found in some other way.
Ranking rankingOf(const Problem& problem, const Ranks& ranks);

}  // namespace sugi::layout
