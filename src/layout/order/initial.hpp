// Whole orders made from nothing, and the sweeps that smooth them.
#pragma once

#include <functional>

#include "base/random.hpp"
#include "layout/order/graph.hpp"

namespace sugi::layout::order {

// The order in which a depth-first search meets things: in the written order, or shuffled if `random` is
// given. In the written order, a tree has no crossing.
Order depthFirstOrder(const Graph& graph, const std::vector<int>& layerOf, Vertical direction,
                      Random* random);

// Keys along which linked vertices lie close together: the Fiedler vector of the graph's Laplacian, by
// inverse iteration (Koren 2005). None if factoring the matrix would take more than `workLimit` steps.
std::vector<double> spectralKeys(const Graph& graph, const Order& order, std::int64_t workLimit);

// Vertices by their keys, and links as straight lines between them.
Order orderByKeys(const Graph& graph, const std::vector<int>& layerOf, const std::vector<double>& keys);

// The same, with a key for each link in each layer that it passes.
Order orderByKeys(const Graph& graph, const std::vector<int>& layerOf, const std::vector<double>& keys,
                  const std::function<double(int link, int layer)>& linkKey);

// Sorts each layer by the barycentres of its neighbours in the one before (Sugiyama, Tagawa, Toda 1981).
// `clusterPlaces`, unless it is empty, gives the order of sibling clusters.
void barycentreSweep(const Graph& graph, Order& order, Vertical direction,
                     std::span<const int> clusterPlaces = {});

}  // namespace sugi::layout::order
