#include "layout/rank/constraints.hpp"

#include <array>

#include "layout/support/buckets.hpp"
#include "layout/support/disjoint_sets.hpp"

namespace sugi::layout {
namespace {

// One rank more of an edge, and of a cluster's height. A cluster resists one edge but yields to two.
constexpr int kEdgeSpanCost = 2;
constexpr int kClusterSpanCost = 3;

// The nodes that must be first, or last, in a cluster or in the whole graph.
struct Extreme {
  int node = kNone;
  bool alone = false;  // source and sink share their rank with no other node
};

using Extremes = std::array<Extreme, 2>;  // first, last

class ConstraintBuilder {
 public:
  explicit ConstraintBuilder(const Problem& problem)
      : problem_(problem), sets_(sizeOf(problem.nodes)), extremes_(problem.clusters.size() + 1) {}

  RankConstraints build() {
    joinGroups();
    const int nodeCount = sizeOf(problem_.nodes);
    for (int node = 0; node < nodeCount; ++node) out_.variableOf.push_back(sets_.find(node));
    out_.variableCount = nodeCount + 2 * sizeOf(problem_.clusters);
    out_.arcs.reserve(problem_.edges.size());
    for (const Edge& edge : problem_.edges) addEdge(edge);
    const int edgeArcCount = sizeOf(out_.arcs);
    if (hasExtremes_) addExtremes();
    breakCycles(edgeArcCount);
    addClusters();
    return std::move(out_);
  }

 private:
  void joinGroups() {
    for (const RankGroup& group : problem_.rankGroups) {
      if (group.nodes.empty()) continue;
      for (const int node : group.nodes) sets_.join(group.nodes.front(), node);
      if (group.kind == RankKind::Same) continue;
      const bool last = group.kind == RankKind::Max || group.kind == RankKind::Sink;
      Extreme& extreme = extremes_[group.cluster + 1][last ? 1 : 0];
      if (extreme.node != kNone) sets_.join(extreme.node, group.nodes.front());
      extreme.node = group.nodes.front();
      extreme.alone = extreme.alone || group.kind == RankKind::Source || group.kind == RankKind::Sink;
      hasExtremes_ = true;
    }
  }

  template <class Visit>
  void forScopesOf(int node, Visit visit) const {
    for (int scope = problem_.nodes[node].cluster;; scope = problem_.clusters[scope].parent) {
      visit(extremes_[scope + 1]);
      if (scope == kNone) return;
    }
  }

  [[nodiscard]] int variableOf(const Extreme& extreme) const {
    return extreme.node == kNone ? kNone : out_.variableOf[extreme.node];
  }

  void addEdge(const Edge& edge) {
    int tail = out_.variableOf[edge.tail.node];
    int head = out_.variableOf[edge.head.node];
    if (!edge.constraint || tail == head) return;
    bool against = false;
    if (hasExtremes_) {
      forScopesOf(edge.tail.node, [&](const Extremes& scope) { against |= variableOf(scope[0]) == head; });
      forScopesOf(edge.head.node, [&](const Extremes& scope) { against |= variableOf(scope[1]) == tail; });
    }
    if (against) std::swap(tail, head);
    out_.arcs.push_back({tail, head, edge.minLength, std::int64_t{kEdgeSpanCost} * edge.weight});
  }

  void addExtremes() {
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      const int own = out_.variableOf[node];
      forScopesOf(node, [&](const Extremes& scope) {
        const int first = variableOf(scope[0]);
        const int last = variableOf(scope[1]);
        if (first != kNone && first != own) out_.arcs.push_back({first, own, scope[0].alone ? 1 : 0});
        if (last != kNone && last != own && first != last) {
          out_.arcs.push_back({own, last, scope[1].alone ? 1 : 0});
        }
      });
    }
  }

  // Reverses the back edges of a depth-first search in input order, so that a cycle is cut where its author
  // closed it. A demand of a rank group that closes a cycle cannot be met, and is dropped.
  void breakCycles(int edgeArcCount) {
    std::vector<Arc>& arcs = out_.arcs;
    const int nodeCount = sizeOf(problem_.nodes);
    const Buckets leaving(nodeCount, sizeOf(arcs), [&](int arc) { return arcs[arc].tail; });
    enum class State : std::uint8_t { New, Open, Done };
    std::vector<State> states(nodeCount, State::New);
    std::vector<std::pair<int, int>> stack;  // a variable, and how many of its arcs were followed
    const auto search = [&](int start) {
      if (start == kNone || states[start] != State::New) return;
      states[start] = State::Open;
      for (stack.emplace_back(start, 0); !stack.empty();) {
        const int variable = stack.back().first;
        if (stack.back().second == sizeOf(leaving[variable])) {
          states[variable] = State::Done;
          stack.pop_back();
          continue;
        }
        const int index = leaving[variable][stack.back().second++];
        Arc& arc = arcs[index];
        if (states[arc.head] == State::New) {
          states[arc.head] = State::Open;
          stack.emplace_back(arc.head, 0);
        } else if (states[arc.head] == State::Open) {
          std::swap(arc.tail, arc.head);
          if (index >= edgeArcCount) arc.length = 0;
        }
      }
    };
    for (const Extremes& scope : extremes_) search(variableOf(scope[0]));
    for (int variable = 0; variable < nodeCount; ++variable) search(variable);
  }

  void addClusters() {
    const auto topOf = [&](int cluster) { return sizeOf(problem_.nodes) + 2 * cluster; };
    const auto enclose = [&](int cluster, int first, int last) {
      if (cluster == kNone) return;
      out_.arcs.push_back({topOf(cluster), first});
      out_.arcs.push_back({last, topOf(cluster) + 1});
    };
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      enclose(problem_.nodes[node].cluster, out_.variableOf[node], out_.variableOf[node]);
    }
    for (int cluster = 0; cluster < sizeOf(problem_.clusters); ++cluster) {
      out_.arcs.push_back({topOf(cluster), topOf(cluster) + 1, 0, kClusterSpanCost});
      enclose(problem_.clusters[cluster].parent, topOf(cluster), topOf(cluster) + 1);
    }
  }

  const Problem& problem_;
  DisjointSets sets_;
  std::vector<Extremes> extremes_;  // the whole graph's, then each cluster's
  bool hasExtremes_ = false;
  RankConstraints out_;
};

}  // namespace

RankConstraints rankConstraints(const Problem& problem) { return ConstraintBuilder(problem).build(); }

}  // namespace sugi::layout
