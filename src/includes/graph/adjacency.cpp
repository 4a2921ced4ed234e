#include "includes/graph/adjacency.hpp"

#include <algorithm>
#include <numeric>

namespace sugi::includes {

Adjacency::Adjacency(const IncludeGraph& graph, bool reversed)
    : first_(graph.nodes.size() + 1), steps_(graph.edges.size()) {
  for (const IncludeGraph::Edge& edge : graph.edges) ++first_[reversed ? edge.to : edge.from];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  for (int i = static_cast<int>(graph.edges.size()) - 1; i >= 0; --i) {
    const IncludeGraph::Edge& edge = graph.edges[i];
    steps_[--first_[reversed ? edge.to : edge.from]] = {i, reversed ? edge.from : edge.to};
  }
}

std::vector<int> strongComponents(const Adjacency& adjacency) {
  constexpr int kUnset = -1;
  const int size = adjacency.size();
  std::vector<int> component(size, kUnset);
  std::vector<int> order(size, kUnset);
  std::vector<int> lowest(size);
  std::vector<size_t> stepsTaken(size);
  std::vector<int> path;
  std::vector<int> waiting;
  int visited = 0;
  int components = 0;

  for (int root = 0; root < size; ++root) {
    if (order[root] == kUnset) path.push_back(root);
    while (!path.empty()) {
      const int node = path.back();
      if (order[node] == kUnset) {
        order[node] = lowest[node] = visited++;
        waiting.push_back(node);
      }
      if (stepsTaken[node] < adjacency.from(node).size()) {
        const int next = adjacency.from(node)[stepsTaken[node]++].node;
        if (order[next] == kUnset) {
          path.push_back(next);
        } else if (component[next] == kUnset) {
          lowest[node] = std::min(lowest[node], order[next]);
        }
        continue;
      }
      path.pop_back();
      if (!path.empty()) lowest[path.back()] = std::min(lowest[path.back()], lowest[node]);
      if (lowest[node] != order[node]) continue;
      for (; component[node] == kUnset; waiting.pop_back()) component[waiting.back()] = components;
      ++components;
    }
  }
  return component;
}

}  // namespace sugi::includes
