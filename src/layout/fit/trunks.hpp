// Decides which edges run as one trunk. All edges of a trunk look the same and share one end, its hub: so a
// trunk only branches or only gathers, and shows no connection that the graph does not have.
#pragma once

#include "layout/grid/grid.hpp"

namespace sugi::layout::fit {

// The trunk that saves the most length is taken first (greedy set cover; Johnson 1974).
Trunks chooseTrunks(const Problem& problem, const Ranking& ranking);

// Every edge alone.
Trunks withoutTrunks(const Problem& problem);

// For each trunk, the first and last layer that it passes; the first is the greater if there is none.
std::vector<std::pair<int, int>> spansOfTrunks(const Problem& problem, const Ranking& ranking,
                                               const Trunks& trunks);

}  // namespace sugi::layout::fit
