#include "filters/edges.hpp"

#include <algorithm>

#include "base/index.hpp"

namespace sugi::filters {

Incidence::Incidence(const model::Graph& graph, bool incoming) {
  const digraph::Adjacency adjacency(sizeOf(graph.nodes), endsOf(graph), incoming);
  steps_.reserve(graph.edges.size());
  for (int node = 0; node < adjacency.size(); ++node) {
    const auto own = steps_.insert(steps_.end(), adjacency.from(node).begin(), adjacency.from(node).end());
    std::sort(own, steps_.end(),
              [](Step a, Step b) { return std::pair(a.node, a.edge) < std::pair(b.node, b.edge); });
    first_.push_back(steps_.size());
  }
}

std::vector<digraph::Ends> endsOf(const model::Graph& graph) {
  std::vector<digraph::Ends> ends;
  ends.reserve(graph.edges.size());
  for (const model::Edge& edge : graph.edges) ends.push_back({edge.tail, edge.head});
  return ends;
}

// Lists are shared, so the edge gets a new one.
void setOnEdge(model::Graph& graph, model::Edge& edge, std::string_view name, std::string_view value) {
  const model::ListId old = edge.settings.own;
  for (std::uint32_t i = graph.listBounds[old]; i < graph.listBounds[old + 1]; ++i) {
    if (graph.listed[i].name != name) graph.listed.push_back(graph.listed[i]);
  }
  graph.listed.push_back({name, value, kNowhere, model::findAttr(name)});
  graph.listBounds.push_back(static_cast<std::uint32_t>(graph.listed.size()));
  edge.settings.own = static_cast<model::ListId>(graph.listCount() - 1);
}

std::vector<model::Edge> removeEdges(model::Graph& graph, const std::vector<char>& marks) {
  std::vector<model::Edge> removed;
  std::vector<model::Edge> kept;
  for (std::size_t i = 0; i < marks.size(); ++i) (marks[i] ? removed : kept).push_back(graph.edges[i]);
  graph.edges = std::move(kept);
  return removed;
}

std::string describe(const model::Graph& graph, const model::Edge& edge) {
  return quoted(graph.nodes[edge.tail].name) + " -> " + quoted(graph.nodes[edge.head].name);
}

}  // namespace sugi::filters
