// Placement gives a label room beside a point of its edge, but the edge seldom runs upright through that
// point. Here labels move along their layers to where their edges would run without them, so that fewer edges
// bend. Ensures: each layer keeps its order, nothing in it overlaps, and nodes and walls stay where they are.
#pragma once

#include "layout/grid/grid.hpp"

namespace sugi::layout::route {

// Where an edge would pass a layer.
struct Transit {
  double x = 0;
  double slope = 0;  // across for each point along; never negative
};

// `transits` has an entry for each item; those of passages count.
void slideLabels(const Problem& problem, Grid& grid, std::span<const Transit> transits);

}  // namespace sugi::layout::route
