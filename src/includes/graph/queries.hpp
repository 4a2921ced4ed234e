// Questions about an include graph. The public select() and findCycles() are defined with these.
#pragma once

#include <string_view>
#include <vector>

#include "sugi/includes.hpp"

namespace sugi::includes {

// Keeps the first edge between each two nodes.
void dropRepeatedEdges(IncludeGraph& graph);

// The node with this path; failing that, those whose path ends so or that are included by this name.
std::vector<int> nodesNamed(const IncludeGraph& graph, std::string_view name);

}  // namespace sugi::includes
