// Coordinates follow from the order. In a large drawing, though, the order of edges that run side by side
// cannot be read back exactly, and the difference would shift nodes. This puts the old nodes back.
#pragma once

#include "layout/like/memory.hpp"
#include "layout/place/placement.hpp"

namespace sugi::layout::like {

// Requires the x of each item. Leaves a drawing alone if it is small, has changed much, or has clusters or
// edges within a layer, whose distances it does not know.
void holdPlaces(const Problem& problem, const Memory& memory, Grid& grid, const Room& room);

}  // namespace sugi::layout::like
