#pragma once

#include "invariants.hpp"

namespace sugi::testing {

// Rank groups and least edge lengths. Ranks are read off the nodes' centres.
std::vector<Fault> brokenRankConstraints(const layout::Problem& problem, const layout::Result& result);

bool isInside(const layout::Problem& problem, int innerCluster, int cluster);

}  // namespace sugi::testing
