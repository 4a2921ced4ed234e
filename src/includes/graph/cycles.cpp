#include "includes/graph/cycles.hpp"

#include <algorithm>

#include "base/index.hpp"
#include "includes/graph/adjacency.hpp"

namespace sugi::includes {
namespace {

constexpr int kMostCyclesPerComponent = 100;

// Breadth first from the edge's head back to its tail. `arrival` is all kNone before and after.
std::vector<int> shortestCycle(const IncludeGraph& graph, const Adjacency& onward,
                               const std::vector<int>& component, int first, std::vector<int>& arrival) {
  const int tail = graph.edges[first].from;
  std::vector<int> queue{graph.edges[first].to};
  arrival[queue[0]] = first;
  for (size_t at = 0; arrival[tail] == kNone; ++at) {
    for (const Adjacency::Step step : onward.from(queue[at])) {
      if (component[step.node] != component[tail] || arrival[step.node] != kNone) continue;
      arrival[step.node] = step.edge;
      queue.push_back(step.node);
    }
  }
  std::vector<int> cycle{arrival[tail]};
  while (cycle.back() != first) cycle.push_back(arrival[graph.edges[cycle.back()].from]);
  std::reverse(cycle.begin(), cycle.end());
  for (const int node : queue) arrival[node] = kNone;
  return cycle;
}

}  // namespace

Cycles cyclesOf(const IncludeGraph& graph) {
  const Adjacency onward(graph, false);
  const std::vector<int> component = strongComponents(onward);
  std::vector<int> arrival(graph.nodes.size(), kNone);
  std::vector<int> found(graph.nodes.size());
  std::vector<char> covered(graph.edges.size());
  Cycles cycles;
  for (int index = 0; index < sizeOf(graph.edges); ++index) {
    const IncludeGraph::Edge& edge = graph.edges[index];
    if (covered[index] || component[edge.from] != component[edge.to]) continue;
    if (++found[component[edge.from]] > kMostCyclesPerComponent) {
      cycles.others.push_back(edge);
      continue;
    }
    IncludeCycle& cycle = cycles.listed.emplace_back();
    for (const int each : shortestCycle(graph, onward, component, index, arrival)) {
      covered[each] = true;
      cycle.push_back(graph.edges[each]);
    }
  }
  return cycles;
}

}  // namespace sugi::includes

namespace sugi {

std::vector<std::vector<IncludeGraph::Edge>> findCycles(const IncludeGraph& graph) {
  return includes::cyclesOf(graph).listed;
}

}  // namespace sugi
