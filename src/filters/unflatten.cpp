#include <utility>

#include "base/index.hpp"
#include "filters/edges.hpp"
#include "filters/filters.hpp"

namespace sugi::filters {
namespace {

class Unflattener {
 public:
  Unflattener(model::Graph& graph, const Unflattening& how)
      : graph_(graph), how_(how), in_(graph, true), out_(graph) {}

  void run() {
    for (int node = 0; node < sizeOf(graph_.nodes); ++node) {
      if (degreeOf(node) == 0 && how_.chainEdges > 0) chain(node);
      if (degreeOf(node) > 1 && how_.longestLeafEdge > 0) stagger(node);
    }
  }

 private:
  [[nodiscard]] int degreeOf(int node) const { return sizeOf(in_.at(node)) + sizeOf(out_.at(node)); }

  [[nodiscard]] bool isInFan(int node) const {
    return how_.fans && in_.at(node).size() == 1 && out_.at(node).size() == 1;
  }

  // Unless the author gave a length.
  bool lengthen(int index, int turn) {
    model::Edge& edge = graph_.edges[index];
    const model::Setting* stated = graph_.find(edge.settings, model::Attr::MinLen);
    if (stated != nullptr && !stated->value.empty()) return false;
    setOnEdge(graph_, edge, "minlen", graph_.arena.keep(std::to_string(turn % how_.longestLeafEdge + 1)));
    return true;
  }

  // As in Graphviz, an edge with a length of its own takes a turn only if it leaves the node.
  void stagger(int node) {
    int turn = 0;
    for (const Incidence::Step step : in_.at(node)) {
      if (degreeOf(step.node) == 1 && lengthen(step.edge, turn)) ++turn;
    }
    turn = 0;
    for (const Incidence::Step step : out_.at(node)) {
      if (step.node != node && (degreeOf(step.node) == 1 || isInFan(step.node))) lengthen(step.edge, turn++);
    }
  }

  void chain(int node) {
    const int last = std::exchange(chainEnd_, node);
    if (last == kNone) return;
    model::Edge& edge = graph_.edges.emplace_back();
    edge.tail = last;
    edge.head = node;
    edge.settings.inherited = graph_.root().edgeDefaults;
    setOnEdge(graph_, edge, "style", "invis");
    if (++chained_ % how_.chainEdges == 0) chainEnd_ = kNone;
  }

  model::Graph& graph_;
  const Unflattening& how_;
  Incidence in_;
  Incidence out_;
  int chainEnd_ = kNone;
  int chained_ = 0;
};

}  // namespace

void unflatten(model::Graph& graph, const Unflattening& how) { Unflattener(graph, how).run(); }

}  // namespace sugi::filters
