// Wishes that cannot hold together. Rank groups win.
#pragma once

#include "layout/result.hpp"

namespace sugi::layout {

// Takes from the problem each dock and direction that cannot hold, and each that changes nothing.
void dropUnfitParts(Problem& problem, std::vector<Concession>& concessions);

// Takes the bands from each scope whose rank groups contradict their order, and answers those scopes.
std::vector<int> dropUnfitBands(Problem& problem);

}  // namespace sugi::layout
