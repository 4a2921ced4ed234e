// Crossing reduction knows no lengths, and will send an edge round half the drawing to save one crossing.
// This places the order roughly, and reroutes such edges with a price on straying from the straight line.
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

// With `verticesToo`, leaves and the like first move nearer to their neighbours, and to the written order.
void shortenDetours(const Graph& graph, Order& order, bool verticesToo, std::int64_t workLimit,
                    Cancellation& cancellation);

// How far all links together would run across the flow, in points.
double roughLength(const Graph& graph, const Order& order, Cancellation& cancellation);

}  // namespace sugi::layout::order
