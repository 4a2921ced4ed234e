// Where the edges of a folded drawing meet their nodes: one pin for each trunk at its hub, and one for each
// branch. A pin lies in line with what it leads to if it can. Requires the x of each item.
#pragma once

#include "layout/grid/grid.hpp"

namespace sugi::layout::fit {

// For each edge that goes through layers, the x of its upper and its lower end.
std::vector<std::array<double, 2>> choosePins(const Problem& problem, const Grid& grid, const Trunks& trunks);

}  // namespace sugi::layout::fit
