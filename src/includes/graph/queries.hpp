// Questions about an include graph. The public select() is defined with these.
#pragma once

#include <string_view>
#include <vector>

#include "includes/graph/adjacency.hpp"
#include "sugi/includes.hpp"

namespace sugi::includes {

// Leaves one edge between each two nodes: the first of the surest.
void mergeParallelEdges(IncludeGraph& graph);

// What a node includes, directly or not, or with `upward` what includes it. `steps` lead that way.
IncludeGraph reachedFrom(const IncludeGraph& graph, const Adjacency& steps, int start, bool upward);

// The node with this path; failing that, those whose path ends so or that are included by this name.
std::vector<int> nodesNamed(const IncludeGraph& graph, std::string_view name);

}  // namespace sugi::includes
