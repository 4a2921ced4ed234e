// Orders the layers as the earlier drawing did. Only what is new, or has changed its row, looks for a better
// place. Coordinates follow from the order alone, so an unchanged graph comes out as it was.
// Ensures: what an Arrangement ensures.
#pragma once

#include "layout/like/memory.hpp"
#include "layout/order/ordering.hpp"

namespace sugi::layout::like {

Arrangement orderAsBefore(const Problem& problem, const Memory& memory, const Ranking& ranking,
                          const Hooks& hooks);

}  // namespace sugi::layout::like
