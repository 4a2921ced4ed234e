// Orders the rows of a folded drawing, in which each bundle runs down one column.
#pragma once

#include "layout/order/graph_builder.hpp"
#include "layout/order/previous_positions.hpp"

namespace sugi::layout {

// Roughly where everything is, which is enough to order the rows.
struct RoughPositions {
  std::vector<double> nodes;
  std::vector<int> firstLayers;              // for each bundle
  std::vector<std::vector<double>> columns;  // for each bundle, from that layer on
};

// Each cluster is arranged alone, and is then one wide block in the one round it.
RoughPositions packColumns(const Problem& problem, const Ranking& ranking, const Bundles& bundles,
                           const PlaceOptions& options, Cancellation& cancellation);

// The same from an earlier drawing.
RoughPositions columnsAsBefore(const Problem& problem, const PreviousPositions& positions,
                               const Ranking& ranking, const Bundles& bundles);

// Whether the earlier drawing had bundles: some edges that share an end ran on one line.
bool ranInBundles(const Problem& problem, const PreviousLayout& previous, const Ranking& ranking,
                  Cancellation& cancellation);

order::Order orderByPositions(const order::Component& component, const Bundles& bundles,
                              const RoughPositions& rough);

}  // namespace sugi::layout
