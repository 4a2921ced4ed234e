// Drops the layers that all vertices have moved out of, as far as the links' minimum lengths allow.
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

void dropEmptyLayers(const Graph& graph, Order& order);

}  // namespace sugi::layout::order
