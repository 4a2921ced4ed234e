// Orders a component as the earlier drawing did. Only what is new, or has changed its row, looks for a better
// place. Coordinates follow from the order alone, so an unchanged graph comes out as it was.
#pragma once

#include "layout/order/graph_builder.hpp"
#include "layout/order/previous_positions.hpp"
#include "layout/order/search.hpp"

namespace sugi::layout::order {

// Such a component is better ordered afresh.
bool isMostlyNew(const Graph& graph, const PreviousLayout& previous);

Order orderAsBefore(const Component& component, const PreviousPositions& positions, Budget budget,
                    Cancellation& cancellation);

}  // namespace sugi::layout::order
