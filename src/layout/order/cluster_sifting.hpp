// The order of sibling clusters, which no move of a single vertex can change. Each cluster in turn tries the
// places among its siblings (sifting: Matuszewski, Schönfeld, Molitor 1999), and sweeps bring the rest along.
#pragma once

#include "base/cancellation.hpp"
#include "layout/order/graph.hpp"

namespace sugi::layout::order {

// Tries places for as long as that gains, and until `workLimit` entries have been sorted. Where crossings
// tie, clusters stand in the written order.
Order siftClusters(const Graph& graph, Order order, std::int64_t workLimit, Cancellation& cancellation);

}  // namespace sugi::layout::order
