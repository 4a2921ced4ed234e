// Ranks that keep the earlier drawing's rows together. Where a new node or edge needs room, either a few
// nodes move or a new row opens, whichever changes less. Ensures: what a Ranking ensures.
#pragma once

#include "layout/like/memory.hpp"
#include "layout/rank/ranking.hpp"

namespace sugi::layout::like {

Ranking rankAsBefore(const Problem& problem, const Memory& memory);

}  // namespace sugi::layout::like
