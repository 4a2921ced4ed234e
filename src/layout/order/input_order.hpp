// Puts back the author's left-to-right order where that changes no crossing.
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

void restoreInputOrder(const Graph& graph, Order& order);

}  // namespace sugi::layout::order
