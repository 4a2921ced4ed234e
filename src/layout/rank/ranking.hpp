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

  // Downwards is positive. An overlay passes no layers.
  [[nodiscard]] int spanOf(const Edge& edge) const {
    return edge.constraint ? layerOf[edge.head.node] - layerOf[edge.tail.node] : 0;
  }

  // The first and the last layer that it passes; the first is the greater if there is none.
  [[nodiscard]] std::pair<int, int> passedBy(const Edge& edge) const {
    const int upper = std::min(layerOf[edge.tail.node], layerOf[edge.head.node]);
    return {upper + 1, upper + std::abs(spanOf(edge)) - 1};
  }
};

// With a previous layout, which may be null, its rows stay together.
Ranking rankNodes(const Problem& problem, const PreviousLayout* previous, Cancellation& cancellation);

// From a rank for each node, found in some other way.
Ranking rankingOf(const Problem& problem, const Ranks& ranks);

}  // namespace sugi::layout
