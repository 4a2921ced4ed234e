// A line along which linked vertices lie close together: the Fiedler vector of the graph's Laplacian,
// by inverse iteration (Koren 2005).
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

// A key for each vertex; none if factoring the matrix would take more than `workLimit` steps.
std::vector<double> spectralKeys(const Graph& graph, const Order& order, std::int64_t workLimit);

}  // namespace sugi::layout::order
