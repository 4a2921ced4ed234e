// Makes the graph that crossing reduction works on from each component of the problem.
#pragma once

#include "layout/order/graph.hpp"

namespace sugi::layout::order {

struct Component {
  Graph graph;
  std::vector<int> layerOf;  // for each vertex, counted from the component's first layer
  int firstLayer = 0;
  double share = 1;  // of the nodes of the problem
};

// Calls visit for each connected component, or with buses once for all of them. Bypasses and long branches
// are left out. Edges that become one link are chained in Ordering::nextParallel.
void forEachComponent(const Problem& problem, const Ranking& ranking, const Bundles& bundles,
                      Ordering& ordering, const std::function<void(const Component&)>& visit);

}  // namespace sugi::layout::order
