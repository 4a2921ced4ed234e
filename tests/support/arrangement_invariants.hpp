// What lanes, directions of clusters, docks, least sizes, border edges and given places promise.
#pragma once

#include "invariants.hpp"

namespace sugi::testing {

std::vector<Fault> brokenArrangements(const layout::Problem& problem, const layout::Result& result);

// Whether any of them changes which ranks the edges ask for. They are then checked here.
bool hasArrangedRanks(const layout::Problem& problem);

// The cluster at whose border an end stops, or kNone.
int borderAt(const layout::Problem& problem, const layout::End& end);

}  // namespace sugi::testing
