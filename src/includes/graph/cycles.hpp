// The cycles of an include graph. The public findCycles() is defined with this.
#pragma once

#include <vector>

#include "sugi/includes.hpp"

namespace sugi::includes {

using IncludeCycle = std::vector<IncludeGraph::Edge>;

struct Cycles {
  std::vector<IncludeCycle> listed;
  // The edges that lie on a cycle, but on none that is listed.
  std::vector<IncludeGraph::Edge> others;
};

// A shortest cycle through each edge that is on none so far, up to a hundred for each strongly connected
// component.
Cycles cyclesOf(const IncludeGraph& graph);

}  // namespace sugi::includes
