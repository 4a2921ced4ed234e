// What the filters share: ways through a graph's edges, and changes to them.
#pragma once

#include "base/digraph.hpp"
#include "model/graph.hpp"

namespace sugi::filters {

// The edges in the order in which Graphviz's programs meet them, on which their choices depend: at each node
// by the far end, and then as stated. A step's edge indexes the graph's.
class Incidence {
 public:
  using Step = digraph::Adjacency::Step;

  explicit Incidence(const model::Graph& graph, bool incoming = false);

  [[nodiscard]] std::span<const Step> at(int node) const {
    return std::span(steps_).subspan(first_[node], first_[node + 1] - first_[node]);
  }

 private:
  std::vector<std::size_t> first_{0};
  std::vector<Step> steps_;
};

std::vector<digraph::Ends> endsOf(const model::Graph& graph);

// Overrides a value of the edge alone. The texts must live as long as the graph.
void setOnEdge(model::Graph& graph, model::Edge& edge, std::string_view name, std::string_view value);

// Returns those that are marked.
std::vector<model::Edge> removeEdges(model::Graph& graph, const std::vector<char>& marks);

// "\"a\" -> \"b\""
std::string describe(const model::Graph& graph, const model::Edge& edge);

}  // namespace sugi::filters
