// Finds and breaks the cycles among hard arcs.
#pragma once

#include "layout/support/network_simplex.hpp"

namespace sugi::layout {

struct Forest {
  std::vector<int> finished;  // the variables, in the order in which the search left them
  std::vector<int> rootOf;    // for each variable
  std::vector<int> backArcs;
};

// A depth-first search that follows arcs in their order, from each of `roots` and then from all the rest.
Forest depthFirstForest(std::span<const Arc> arcs, int count, std::span<const int> roots = {},
                        bool backwards = false);

// For each variable, one that names its strongly connected component (Sharir 1981).
std::vector<int> strongComponents(std::span<const Arc> arcs, int count);

// Reverses the lightest arc of each cycle. Of equal ones it is that which leads back to where the cycle is
// entered, or else to its first variable.
// A way in from one of the variables `inside`, unless that is empty, does not count as entering.
void breakCycles(std::span<Arc> arcs, int count, const std::vector<bool>& inside = {});

}  // namespace sugi::layout
