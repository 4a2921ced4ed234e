// The connected components of a problem.
#pragma once

#include <utility>

#include "layout/problem.hpp"
#include "layout/support/disjoint_sets.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {

// Nodes are joined by edges, clusters, lanes and rank groups. The members of the sets are the nodes and then
// the clusters, so a component is named by its first node.
inline DisjointSets findComponents(const Problem& problem, bool byOverlays = false) {
  const int nodeCount = sizeOf(problem.nodes);
  DisjointSets components(nodeCount + sizeOf(problem.clusters));
  const auto enclose = [&](int member, int cluster) {
    if (cluster != kNone) components.join(member, nodeCount + cluster);
  };
  for (const Edge& edge : problem.edges) {
    if (edge.constraint || byOverlays) components.join(edge.tail.node, edge.head.node);
  }
  for (int node = 0; node < nodeCount; ++node) enclose(node, problem.nodes[node].cluster);
  for (int cluster = 0; cluster < sizeOf(problem.clusters); ++cluster)
    enclose(nodeCount + cluster, problem.clusters[cluster].parent);
  for (int cluster = 0, lane = kNone; cluster < sizeOf(problem.clusters); ++cluster) {
    if (problem.clusters[cluster].parent == kNone && laneKindOf(problem, cluster) != Lanes::None)
      enclose(nodeCount + cluster, std::exchange(lane, cluster));
  }
  for (const RankGroup& group : problem.rankGroups) {
    for (const int node : group.nodes) components.join(group.nodes.front(), node);
  }
  return components;
}

}  // namespace sugi::layout
