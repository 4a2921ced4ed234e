// The written order: that in which the author first named the nodes, which is that of their vertices.
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

// Counts of the nodes that are neighbours in a row.
struct Agreement {
  int inOrder = 0;
  int inverted = 0;
};

Agreement agreementOf(const Graph& graph, const Order& order);

// Puts nodes that have the same neighbours in the written order, which changes no crossing.
void sortTwins(const Graph& graph, Order& order);

}  // namespace sugi::layout::order
