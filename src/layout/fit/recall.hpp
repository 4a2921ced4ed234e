// How a folded drawing follows an earlier one.
#pragma once

#include "layout/fit/lanes.hpp"
#include "layout/like/memory.hpp"

namespace sugi::layout::fit {

// Whether the earlier drawing had trunks: some edges that share an end ran on one line.
bool ranInTrunks(const Problem& problem, const like::Memory& memory, const Ranking& ranking);

// Old nodes have the first claim to their rows.
std::vector<double> turnsAsBefore(const Units& units, const like::Memory& memory, const Ranking& ranking);

Draft draftAsBefore(const Problem& problem, const like::Memory& memory, const Ranking& ranking,
                    const Trunks& trunks);

}  // namespace sugi::layout::fit
