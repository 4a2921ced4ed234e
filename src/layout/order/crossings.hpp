// What an order costs: its weighted crossings, counted with a Fenwick tree for each pair of layers
// (Barth, Jünger, Mutzel 2004), and what it puts into foreign clusters and between the ends of flat edges.
#pragma once

#include "base/workers.hpp"
#include "layout/order/graph.hpp"

namespace sugi::layout::order {

constexpr int kBrokenConstraintCost = 1000 * kCrossingCost;  // the author's order comes before any crossing

struct Crossings {
  std::int64_t cost = 0;
  std::vector<std::int64_t> ofLink;  // the part of the cost in which each link is involved
};

Crossings countCrossings(const Graph& graph, const Order& order, Workers workers = {});

// Where each constraint of a layer has its left and right entry in the row.
std::vector<std::pair<int, int>> constraintPositions(const Graph& graph, int layer, const Row& row);

}  // namespace sugi::layout::order
