// Places and routes a folded drawing. A trunk runs straight down its lane. In the channel between two rows it
// feeds its branches from a level bus, so lines cross at right angles, and only a round corner is a turn.
// Ensures: what placement and routing ensure.
#pragma once

#include "layout/grid/grid.hpp"
#include "layout/result.hpp"

namespace sugi::layout::fit {

Result drawWithBuses(const Problem& problem, Grid& grid, const Trunks& trunks, double frame,
                     double roominess);

// Whether the buses alone are all that orthogonal routing asks: every edge goes down from side to side.
bool busesSuffice(const Problem& problem, const Grid& grid);

}  // namespace sugi::layout::fit
