// Gives reinsertion an empty layer to fill where a drawing is very wide, and takes away what it left unused.
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

void addSpareLayer(const Graph& graph, Order& order);

// Drops the layers without a vertex, as far as the links' minimum lengths allow.
void dropSpareLayers(const Graph& graph, Order& order);

}  // namespace sugi::layout::order
