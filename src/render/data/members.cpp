#include "render/data/members.hpp"

#include <numeric>

namespace sugi::render::data {

void sortDistinct(std::vector<int>& members) {
  std::stable_sort(members.begin(), members.end());
  members.erase(std::unique(members.begin(), members.end()), members.end());
}

std::vector<Members> membersOf(const model::Graph& graph, Cancellation& cancellation) {
  std::vector<Members> all(graph.subgraphs.size());
  for (std::size_t i = 0; i < graph.edges.size(); ++i)
    all[graph.edges[i].subgraph].edges.push_back(static_cast<int>(i));
  for (std::size_t i = all.size() - 1; i > 0; --i) {
    const model::Subgraph& subgraph = graph.subgraphs[i];
    Members& inner = all[i];
    inner.nodes.insert(inner.nodes.end(), subgraph.nodes.begin(), subgraph.nodes.end());
    cancellation.count(1 + std::ssize(inner.nodes) + std::ssize(inner.edges));
    sortDistinct(inner.nodes);
    sortDistinct(inner.edges);
    if (subgraph.parent == model::kRoot) continue;
    Members& outer = all[subgraph.parent];
    outer.nodes.insert(outer.nodes.end(), inner.nodes.begin(), inner.nodes.end());
    outer.edges.insert(outer.edges.end(), inner.edges.begin(), inner.edges.end());
  }
  Members& root = all.front();
  root.nodes.resize(graph.nodeCount());
  root.edges.resize(graph.edges.size());
  std::iota(root.nodes.begin(), root.nodes.end(), 0);
  std::iota(root.edges.begin(), root.edges.end(), 0);
  return all;
}

}  // namespace sugi::render::data
