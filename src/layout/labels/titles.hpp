// Cluster titles give way to edges, and not edges to them.
#pragma once

#include "layout/geometry/obstacles.hpp"

namespace sugi::layout {

// Slides each title along its side to the nearest place that no edge crosses, if its box has one. Otherwise
// it stays, and its edges are listed in Result::covers. `edges` holds the visible curves.
void slideTitles(const Problem& problem, SegmentIndex& edges, Result& result);

}  // namespace sugi::layout
