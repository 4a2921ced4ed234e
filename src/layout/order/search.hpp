// The schedule of crossing reduction: which starts and moves are tried, within a budget of counted work.
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

struct Budget {
  double effort = 1;
  double share = 1;  // of the whole problem that this graph is
};

// The graph has at least one vertex. Vertices may end in other layers, but no layer is left without use.
Order findOrder(const Graph& graph, const std::vector<int>& layerOf, Budget budget, Context& context);

}  // namespace sugi::layout::order
