// Reverses the back edges of a depth-first search: Gansner, Koutsofios, North and Vo, "A technique for
// drawing directed graphs" (1993), section 2.1.
#include <optional>
#include <set>
#include <tuple>

#include "base/index.hpp"
#include "filters/edges.hpp"
#include "filters/filters.hpp"

namespace sugi::filters {
namespace {

std::vector<char> backEdgesOf(const model::Graph& graph) {
  const Incidence out(graph);
  enum class State : char { Unseen, OnPath, Done };
  std::vector<State> state(graph.nodes.size());
  std::vector<std::size_t> stepsTaken(graph.nodes.size());
  std::vector<char> isBack(graph.edges.size());
  std::vector<int> path;
  for (int root = 0; root < sizeOf(graph.nodes); ++root) {
    if (state[root] == State::Unseen) path.push_back(root);
    while (!path.empty()) {
      const int node = path.back();
      state[node] = State::OnPath;
      if (stepsTaken[node] == out.at(node).size()) {
        state[node] = State::Done;
        path.pop_back();
        continue;
      }
      const Incidence::Step step = out.at(node)[stepsTaken[node]++];
      if (state[step.node] == State::Unseen) path.push_back(step.node);
      isBack[step.edge] = state[step.node] == State::OnPath && step.node != node;
    }
  }
  return isBack;
}

// The ports stay with their nodes.
void reverse(model::Graph& graph, model::Edge& edge) {
  std::swap(edge.tail, edge.head);
  std::swap(edge.tailPort, edge.headPort);
  if (graph.find(edge.settings, model::Attr::TailPort) != nullptr)
    setOnEdge(graph, edge, "tailport", edge.tailPort);
  if (graph.find(edge.settings, model::Attr::HeadPort) != nullptr)
    setOnEdge(graph, edge, "headport", edge.headPort);
}

// DOT takes two edges with the same identity for one. Nothing if no other edge can be taken for this one.
using Identity = std::tuple<int, int, std::string_view>;
std::optional<Identity> identityOf(const model::Graph& graph, const model::Edge& edge) {
  if (graph.strict) return Identity{edge.tail, edge.head, {}};
  for (const model::Setting& setting : graph.list(edge.settings.own)) {
    if (setting.name == "key" && !setting.value.empty()) return Identity{edge.tail, edge.head, setting.value};
  }
  return std::nullopt;
}

}  // namespace

std::vector<model::Edge> makeAcyclic(model::Graph& graph, Reporter& reporter) {
  const std::vector<char> isBack = backEdgesOf(graph);
  std::set<Identity> taken;
  for (const model::Edge& edge : graph.edges) {
    if (const std::optional<Identity> identity = identityOf(graph, edge)) taken.insert(*identity);
  }

  std::vector<model::Edge> reversed;
  std::vector<char> isDouble(graph.edges.size());
  for (std::size_t i = 0; i < graph.edges.size(); ++i) {
    if (!isBack[i]) continue;
    model::Edge& edge = graph.edges[i];
    reversed.push_back(edge);
    reverse(graph, edge);
    const std::optional<Identity> identity = identityOf(graph, edge);
    if (!identity || !taken.contains(*identity)) continue;
    isDouble[i] = graph.strict;
    if (!graph.strict) {
      setOnEdge(graph, edge, "key", "");
    } else if (edge.settings.own != model::kEmptyList) {
      reporter.warn("the attributes of " + describe(graph, reversed.back()) +
                        " are lost, since a strict graph cannot hold " + describe(graph, edge) + " twice",
                    edge.at);
    }
  }
  removeEdges(graph, isDouble);
  return reversed;
}

}  // namespace sugi::filters
