// Decides which edges run as one bundle. All edges of a bundle look the same and share one end, its hub: so a
// bundle only branches or only gathers, and shows no connection that the graph does not have.
// Requires: a ranking. Ensures: there are no bundles, or each edge is in one and ends at its hub.
#pragma once

#include "layout/rank/ranking.hpp"
#include "layout/sides.hpp"

namespace sugi::layout {

enum class Hub : std::uint8_t { None, Upper, Lower };

struct Bundles {
  std::vector<int> ofEdge;
  std::vector<Hub> hubs;  // for each bundle; None if it is one edge alone
  // Each bundle runs down one column, and feeds its branches from a bus between two rows. Otherwise its edges
  // join only where they pass a layer side by side.
  bool buses = false;
  // With buses, the longest edge of each bundle. Only this trunk has dummies in the column, so that a bundle
  // costs its length once. The other edges are branches, which start or end at one of those dummies.
  std::vector<int> trunks{};

  [[nodiscard]] Hub hubOf(int edge) const { return ofEdge.empty() ? Hub::None : hubs[ofEdge[edge]]; }
  [[nodiscard]] int trunkOf(int edge) const { return buses ? trunks[ofEdge[edge]] : edge; }
  [[nodiscard]] bool isBranch(int edge) const { return trunkOf(edge) != edge; }

  // The end at which an edge runs on its own, and where its label cannot be taken for the bundle's.
  [[nodiscard]] Vertical ownEndOf(int edge) const { return hubOf(edge) == Hub::Lower ? kUp : kDown; }
};

// There are none without `buses` or Settings::concentrate. The bundle that saves the most length is taken
// first (greedy set cover; Johnson 1974).
Bundles bundleEdges(const Problem& problem, const Ranking& ranking, bool buses, Cancellation& cancellation);

// Every edge alone.
Bundles singleEdges(const Problem& problem);

// For each bundle, the first and last layer that it passes; the first is the greater if there is none.
std::vector<std::pair<int, int>> spansOfBundles(const Problem& problem, const Ranking& ranking,
                                                const Bundles& bundles);

// For each layer, how many bundles pass it.
std::vector<int> columnsOfLayers(const Problem& problem, const Ranking& ranking, const Bundles& bundles);

}  // namespace sugi::layout
