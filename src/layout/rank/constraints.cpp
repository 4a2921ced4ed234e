#include "layout/rank/constraints.hpp"

#include "layout/support/buckets.hpp"
#include "layout/support/cluster_tree.hpp"
#include "layout/support/disjoint_sets.hpp"

namespace sugi::layout {
namespace {

// One rank more of an edge, and of a cluster's height. A cluster resists one edge but yields to two. An edge
// without weight is short where that costs nothing else.
constexpr int kEdgeSpanCost = 64;
constexpr int kClusterSpanCost = 96;
constexpr int kSlackSpanCost = 1;

// The nodes that must be first, or last, in a cluster or in the whole graph.
struct Extreme {
  int node = kNone;
  bool alone = false;  // source and sink share their rank with no other node
};

using Extremes = Both<Vertical, Extreme>;

class ConstraintBuilder {
 public:
  explicit ConstraintBuilder(const Problem& problem)
      : problem_(problem),
        tree_(problem.clusters),
        sets_(sizeOf(problem.nodes)),
        extremes_(problem.clusters.size() + 1) {}

  RankConstraints build() {
    joinGroups();
    const int nodeCount = sizeOf(problem_.nodes);
    for (int node = 0; node < nodeCount; ++node) out_.variableOf.push_back(sets_.find(node));
    out_.variableCount = nodeCount + 2 * sizeOf(problem_.clusters);
    out_.arcs.reserve(problem_.edges.size());
    for (const Edge& edge : problem_.edges) addEdge(edge);
    const int edgeArcCount = sizeOf(out_.arcs);
    if (hasExtremes_) addExtremes();
    // A cycle within a cluster is cut as if the cluster stood alone, wherever other edges enter it.
    if (!problem_.clusters.empty())
      breakCycles(edgeArcCount, [&](int arc) { return arc < edgeArcCount && isInCluster_[arc]; });
    const std::vector<int> finished = breakCycles(edgeArcCount, [](int) { return true; });
    if (hasExtremes_) putDemandsFirst(edgeArcCount, finished);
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
      Extreme& extreme = extremes_[group.cluster + 1][last ? kDown : kUp];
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
      forScopesOf(edge.tail.node, [&](const Extremes& scope) { against |= variableOf(scope[kUp]) == head; });
      forScopesOf(edge.head.node,
                  [&](const Extremes& scope) { against |= variableOf(scope[kDown]) == tail; });
    }
    if (against) std::swap(tail, head);
    const std::int64_t cost = edge.weight > 0 ? std::int64_t{kEdgeSpanCost} * edge.weight : kSlackSpanCost;
    out_.arcs.push_back({tail, head, edge.minLength, cost});
    if (!problem_.clusters.empty()) isInCluster_.push_back(tree_.common(problem_, edge) != kNone);
  }

  void addExtremes() {
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      const int own = out_.variableOf[node];
      forScopesOf(node, [&](const Extremes& scope) {
        const int first = variableOf(scope[kUp]);
        const int last = variableOf(scope[kDown]);
        if (first != kNone && first != own) out_.arcs.push_back({first, own, scope[kUp].alone ? 1 : 0});
        if (last != kNone && last != own && first != last)
          out_.arcs.push_back({own, last, scope[kDown].alone ? 1 : 0});
      });
    }
  }

  // Reverses the back edges of a depth-first search in input order, so that a cycle is cut where its author
  // closed it; the demands of rank groups stay. Gives the variables in the order in which they were finished.
  template <class Counts>
  std::vector<int> breakCycles(int edgeArcCount, Counts counts) {
    std::vector<Arc>& arcs = out_.arcs;
    const int nodeCount = sizeOf(problem_.nodes);
    const Buckets leaving(nodeCount, sizeOf(arcs),
                          [&](int arc) { return counts(arc) ? arcs[arc].tail : kNone; });
    enum class State : std::uint8_t { New, Open, Done };
    std::vector<State> states(nodeCount, State::New);
    std::vector<std::pair<int, int>> stack;  // a variable, and how many of its arcs were followed
    std::vector<int> finished;
    const auto search = [&](int start) {
      if (start == kNone || states[start] != State::New) return;
      states[start] = State::Open;
      for (stack.emplace_back(start, 0); !stack.empty();) {
        const int variable = stack.back().first;
        if (stack.back().second == sizeOf(leaving[variable])) {
          states[variable] = State::Done;
          finished.push_back(variable);
          stack.pop_back();
          continue;
        }
        const int index = leaving[variable][stack.back().second++];
        Arc& arc = arcs[index];
        if (states[arc.head] == State::New) {
          states[arc.head] = State::Open;
          stack.emplace_back(arc.head, 0);
        } else if (states[arc.head] == State::Open && index < edgeArcCount) {
          std::swap(arc.tail, arc.head);
        }
      }
    };
    for (const Extremes& scope : extremes_) search(variableOf(scope[kUp]));
    for (int variable = 0; variable < nodeCount; ++variable) search(variable);
    return finished;
  }

  // Holds each variable back until all that a rank group demands before it have come, and turns the edges to
  // match. Demands that contradict each other are dropped.
  void putDemandsFirst(int edgeArcCount, const std::vector<int>& finished) {
    std::vector<Arc>& arcs = out_.arcs;
    const int count = sizeOf(finished);
    const Buckets demands(count, sizeOf(arcs),
                          [&](int arc) { return arc < edgeArcCount ? kNone : arcs[arc].tail; });
    std::vector<int> waiting(count, 1);  // for its own turn, and for each demand
    for (int arc = edgeArcCount; arc < sizeOf(arcs); ++arc) ++waiting[arcs[arc].head];
    std::vector<int> places(count, kNone);
    std::vector<int> released;
    int next = 0;
    for (auto turn = finished.rbegin(); turn != finished.rend(); ++turn) {
      for (released.push_back(*turn); !released.empty();) {
        const int variable = released.back();
        released.pop_back();
        if (--waiting[variable] > 0) continue;
        places[variable] = next++;
        for (const int arc : demands[variable]) released.push_back(arcs[arc].head);
      }
    }
    for (auto turn = finished.rbegin(); turn != finished.rend(); ++turn) {
      if (places[*turn] == kNone) places[*turn] = next++;
    }
    for (int index = 0; index < sizeOf(arcs); ++index) {
      Arc& arc = arcs[index];
      if (places[arc.tail] < places[arc.head]) continue;
      std::swap(arc.tail, arc.head);
      if (index >= edgeArcCount) arc.length = 0;
    }
  }

  void addClusters() {
    const auto topOf = [&](int cluster) { return sizeOf(problem_.nodes) + 2 * cluster; };
    const auto enclose = [&](int cluster, int first, int last) {
      if (cluster == kNone) return;
      out_.arcs.push_back({topOf(cluster), first});
      out_.arcs.push_back({last, topOf(cluster) + 1});
    };
    for (int node = 0; node < sizeOf(problem_.nodes); ++node)
      enclose(problem_.nodes[node].cluster, out_.variableOf[node], out_.variableOf[node]);
    for (int cluster = 0; cluster < sizeOf(problem_.clusters); ++cluster) {
      out_.arcs.push_back({topOf(cluster), topOf(cluster) + 1, 0, kClusterSpanCost});
      enclose(problem_.clusters[cluster].parent, topOf(cluster), topOf(cluster) + 1);
    }
  }

  const Problem& problem_;
  ClusterTree tree_;
  std::vector<bool> isInCluster_;  // for each edge's arc, if there are clusters
  DisjointSets sets_;
  std::vector<Extremes> extremes_;  // the whole graph's, then each cluster's
  bool hasExtremes_ = false;
  RankConstraints out_;
};

}  // namespace

RankConstraints rankConstraints(const Problem& problem) { return ConstraintBuilder(problem).build(); }

void liftToRankZero(const RankConstraints& constraints, Ranks& ranks) {
  DisjointSets tied(sizeOf(ranks));
  for (const Arc& arc : constraints.arcs) tied.join(arc.tail, arc.head);
  Ranks tops(ranks.size(), kHard);
  for (const int variable : constraints.variableOf) {
    std::int64_t& top = tops[tied.find(variable)];
    top = std::min(top, ranks[variable]);
  }
  for (int variable = 0; variable < sizeOf(ranks); ++variable) ranks[variable] -= tops[tied.find(variable)];
}

}  // namespace sugi::layout
