// Between strongly connected components the reduction is unique. Within one, the fewest edges are NP-hard to
// find, so it keeps a tree out of one node and a tree into it, and then drops each edge that can be spared:
// Frederickson and JaJa, "Approximation algorithms for several graph augmentation problems" (1981).
#include <algorithm>
#include <utility>

#include "base/index.hpp"
#include "filters/edges.hpp"
#include "filters/filters.hpp"

namespace sugi::filters {
namespace {

using digraph::Adjacency;
using Marks = std::vector<char>;

// Past this many steps of searching for detours, the remaining edges of the trees stay.
constexpr std::int64_t kMostDetourSteps = 200'000'000;

// Marks the edges of a depth-first tree in each component, from its first node. Where two edges would do, one
// that is marked already is taken.
void markTrees(const Adjacency& adjacency, const std::vector<int>& component, Marks& marked) {
  Marks reached(adjacency.size());
  std::vector<Adjacency::Step> waiting[2];  // by whether the edge is marked
  for (int root = 0; root < adjacency.size(); ++root) {
    waiting[1].push_back({kNone, root});
    while (!waiting[0].empty() || !waiting[1].empty()) {
      std::vector<Adjacency::Step>& best = waiting[waiting[1].empty() ? 0 : 1];
      const Adjacency::Step step = best.back();
      best.pop_back();
      if (reached[step.node]) continue;
      reached[step.node] = true;
      if (step.edge != kNone) marked[step.edge] = true;
      const std::span<const Adjacency::Step> onward = adjacency.from(step.node);
      for (auto next = onward.rbegin(); next != onward.rend(); ++next) {
        if (component[next->node] == component[root]) waiting[marked[next->edge] ? 1 : 0].push_back(*next);
      }
    }
  }
}

// Unmarks each edge whose head the other marked ones lead to. False if it ran out of steps.
bool unmarkSpareEdges(int nodeCount, std::span<const digraph::Ends> all, Marks& marked) {
  std::vector<int> indices;
  std::vector<digraph::Ends> edges;
  std::vector<int> entries(nodeCount);
  for (int edge = 0; edge < sizeOf(all); ++edge) {
    if (!marked[edge]) continue;
    indices.push_back(edge);
    edges.push_back(all[edge]);
    ++entries[all[edge].to];
  }
  const Adjacency adjacency(nodeCount, edges);
  std::vector<int> reachedFor(nodeCount, kNone);
  std::vector<int> queue;
  std::int64_t steps = 0;
  for (int edge = sizeOf(edges) - 1; edge >= 0; --edge) {
    const auto [from, to] = edges[edge];
    if (entries[to] == 1) continue;
    if (steps > kMostDetourSteps) return false;
    queue = {from};
    reachedFor[from] = edge;
    for (std::size_t at = 0; at < queue.size() && reachedFor[to] != edge; ++at) {
      for (const Adjacency::Step step : adjacency.from(queue[at])) {
        ++steps;
        if (step.edge == edge || !marked[indices[step.edge]] || reachedFor[step.node] == edge) continue;
        reachedFor[step.node] = edge;
        queue.push_back(step.node);
      }
    }
    if (reachedFor[to] != edge) continue;
    marked[indices[edge]] = false;
    --entries[to];
  }
  return true;
}

}  // namespace

std::vector<model::Edge> reduceTransitively(model::Graph& graph, Reporter& reporter) {
  const int nodeCount = sizeOf(graph.nodes);
  const std::vector<digraph::Ends> edges = endsOf(graph);
  const Adjacency forward(nodeCount, edges);
  const std::vector<int> component = strongComponents(forward);

  Marks onCycles(edges.size());
  markTrees(forward, component, onCycles);
  markTrees(Adjacency(nodeCount, edges, true), component, onCycles);
  if (!unmarkSpareEdges(nodeCount, edges, onCycles))
    reporter.warn("the cycles are too large to search whole, so some of their edges may still be implied");
  if (const auto first = std::find(onCycles.begin(), onCycles.end(), true); first != onCycles.end()) {
    const model::Edge& edge = graph.edges[first - onCycles.begin()];
    reporter.warn("the graph has cycles, so its transitive reduction is not unique; one runs through " +
                      describe(graph, edge),
                  edge.at);
  }

  Marks dropped = digraph::impliedEdges(edges, component);
  Marks hasLoop(nodeCount);
  for (int edge = 0; edge < sizeOf(edges); ++edge) {
    const auto [from, to] = edges[edge];
    if (component[from] != component[to]) continue;
    dropped[edge] = from == to ? std::exchange(hasLoop[from], true) : !onCycles[edge];
  }
  return removeEdges(graph, dropped);
}

}  // namespace sugi::filters
