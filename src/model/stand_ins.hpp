// With compound=true, the name of a cluster at the end of an edge means that cluster.
#pragma once

#include "model/graph.hpp"

namespace sugi::model {

// As DOT reads a flag. `setting` may be null.
bool isTrue(const Setting* setting);

bool isCluster(const Graph& graph, int subgraph);

// Turns each node that has a cluster's name and is not `declared` into a stand-in for that cluster.
void findStandIns(Graph& graph, const std::vector<bool>& declared);

}  // namespace sugi::model
