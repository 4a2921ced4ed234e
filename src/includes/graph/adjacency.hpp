// An include graph's edges by node.
#pragma once

#include "base/digraph.hpp"
#include "sugi/includes.hpp"

namespace sugi::includes {

inline std::vector<digraph::Ends> endsOf(const IncludeGraph& graph) {
  std::vector<digraph::Ends> ends;
  ends.reserve(graph.edges.size());
  for (const IncludeGraph::Edge& edge : graph.edges) ends.push_back({edge.from, edge.to});
  return ends;
}

// Steps lead from includer to included, or the other way if `reversed`.
class Adjacency : public digraph::Adjacency {
 public:
  Adjacency(const IncludeGraph& graph, bool reversed)
      : digraph::Adjacency(static_cast<int>(graph.nodes.size()), endsOf(graph), reversed) {}
};

}  // namespace sugi::includes
