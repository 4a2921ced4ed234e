#include "layout/rank/constraints.hpp"

#include "layout/rank/precedences.hpp"
#include "layout/support/buckets.hpp"
#include "layout/support/cluster_tree.hpp"
#include "layout/support/cycles.hpp"
#include "layout/support/disjoint_sets.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

// One rank more of an edge, and of a cluster's height. A small cluster resists two edges but yields to three;
// a larger one is wider, and leaves more empty. An edge without weight is short where that costs nothing
// else.
constexpr int kEdgeSpanCost = 64;
constexpr int kClusterSpanCost = 144;
constexpr int kSpanCostOfMembers = 64;  // times the root of their number
constexpr int kSlackSpanCost = 1;
// For each rank that an edge between clusters points back: between modes, or on a path that returns.
constexpr int kCyclicSpanCost = 16;
constexpr int kBackwardCost = 160;
// For each rank between the tops of two sibling clusters: if they are modes of one machine, or else. The
// second is too little to stretch a cluster.
constexpr int kCyclicStaggerCost = 40;
constexpr int kStaggerCost = 10;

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
    numberClusters();
    out_.arcs.reserve(problem_.edges.size());
    for (const Edge& edge : problem_.edges) addEdge(edge);
    if (!depthFirstForest(out_.arcs, nodeCount).backArcs.empty()) {
      if (!liftedArcs_.empty()) freeCyclesOfModes();
      breakCycles(out_.arcs, nodeCount, onCyclesOfClusters());
    }
    if (!betweenClusters_.empty()) freeReturningPaths();
    const int edgeArcCount = sizeOf(out_.arcs);
    if (hasExtremes_) addExtremes();
    addClusters();
    if (hasPrecedences(problem_)) addPrecedences(problem_, ofWholeClusters_, edgeArcCount, out_);
    return std::move(out_);
  }

 private:
  void numberClusters() {
    std::vector<int> firstLane(problem_.clusters.size() + 1, kNone);
    for (int cluster = 0; cluster < tree_.size(); ++cluster) {
      int& first = firstLane[tree_.parent(cluster) + 1];
      if (first == kNone || !isSwimlane(problem_, cluster)) first = cluster;
      out_.topOf.push_back(sizeOf(problem_.nodes) + 2 * first);
    }
  }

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
      forScopesOf(edge.head.node, [&](const Extremes& scope) {
        against |= variableOf(scope[kDown]) == tail && variableOf(scope[kUp]) != tail;
      });
    }
    const int common = problem_.clusters.empty() ? kNone : tree_.common(problem_, edge);
    const Lanes lanes = problem_.clusters.empty() ? Lanes::None : lanesIn(problem_, common);
    if (lanes == Lanes::Across)
      against |= isLaterCluster(childOf(common, edge.tail.node), childOf(common, edge.head.node));
    if (against) std::swap(tail, head);
    const std::int64_t cost = edge.weight > 0 ? std::int64_t{kEdgeSpanCost} * edge.weight : kSlackSpanCost;
    const auto ranksWhole = [&](const End& end) {  // a swimlane is as long as those beside it
      return end.whole && edge.minLength > 0 &&
             !(lanes == Lanes::Along && tree_.parent(end.cluster) == common);
    };
    if (ranksWhole(edge.tail) || ranksWhole(edge.head)) {
      const auto boundOf = [&](const End& end, int variable, Vertical side) {
        if (!ranksWhole(end)) return variable;
        const int bound = out_.topOf[end.cluster] + side;
        toBounds_.push_back(side == kDown ? Arc{variable, bound, 0, kSlackSpanCost}
                                          : Arc{bound, variable, 0, kSlackSpanCost});
        return bound;
      };
      ofWholeClusters_.push_back({boundOf(against ? edge.head : edge.tail, tail, kDown),
                                  boundOf(against ? edge.tail : edge.head, head, kUp), edge.minLength, cost});
      return;
    }
    out_.arcs.push_back({tail, head, edge.minLength, cost});
    if (problem_.clusters.empty() || problem_.settings.strictRanks) return;
    const Arc lifted{childOf(common, edge.tail.node), childOf(common, edge.head.node)};
    liftedArcs_.push_back(lifted);
    writtenTails_.push_back(out_.variableOf[edge.tail.node]);
    if (edge.minLength == 1 && edge.weight <= 1 && !against && lanes == Lanes::None &&
        std::max(lifted.tail, lifted.head) >= sizeOf(problem_.nodes))
      betweenClusters_.push_back(sizeOf(out_.arcs) - 1);
  }

  [[nodiscard]] bool isLaterCluster(int child, int other) const {
    return child > other && other >= sizeOf(problem_.nodes);
  }

  // The node itself, or the cluster round it, that lies directly in `scope`. Clusters follow the nodes.
  [[nodiscard]] int childOf(int scope, int node) const {
    const int child = tree_.childToward(scope, problem_.nodes[node].cluster);
    return child == kNone ? out_.variableOf[node] : sizeOf(problem_.nodes) + child;
  }

  // A cluster with a cycle of its own is a mode of a state machine, and no stage of a process. An edge on a
  // cycle between two modes has no flow to keep, and only wants to be short.
  void freeCyclesOfModes() {
    const int nodeCount = sizeOf(problem_.nodes);
    const auto clusterOf = [&](int variable) { return problem_.nodes[variable].cluster; };
    std::vector<Arc> inner = out_.arcs;
    std::erase_if(inner, [&](const Arc& arc) { return clusterOf(arc.tail) != clusterOf(arc.head); });
    std::vector<bool> isMode(tree_.size() + 1, false);
    for (const int arc : depthFirstForest(inner, nodeCount).backArcs)
      isMode[clusterOf(inner[arc].tail) + 1] = true;
    const std::vector<int> ofNode = strongComponents(out_.arcs, nodeCount);
    for (const int index : betweenClusters_) {
      Arc& arc = out_.arcs[index];
      const int from = liftedArcs_[index].tail - nodeCount;
      const int to = liftedArcs_[index].head - nodeCount;
      if (std::min(from, to) < 0 || !isMode[from + 1] || !isMode[to + 1] ||
          ofNode[arc.tail] != ofNode[arc.head])
        continue;
      arc.weight = std::min<std::int64_t>(arc.weight, kCyclicSpanCost);
      arc.penalty = 2 * arc.weight;
      standsAbreast_[from] = standsAbreast_[to] = true;
    }
  }

  // For each node, whether edges lead from a cluster round it to others and back. Empty without clusters.
  [[nodiscard]] std::vector<bool> onCyclesOfClusters() const {
    if (liftedArcs_.empty()) return {};
    const int nodeCount = sizeOf(problem_.nodes);
    const std::vector<int> ofLifted = strongComponents(liftedArcs_, nodeCount + tree_.size());
    std::vector<bool> ofCluster(tree_.size() + 1, false);
    for (const Arc& arc : liftedArcs_) {
      if (arc.tail >= nodeCount && ofLifted[arc.tail] == ofLifted[arc.head])
        ofCluster[arc.tail - nodeCount + 1] = true;
    }
    for (int cluster = 0; cluster < tree_.size(); ++cluster) {
      if (ofCluster[tree_.parent(cluster) + 1]) ofCluster[cluster + 1] = true;
    }
    std::vector<bool> ofNode;
    for (const Node& node : problem_.nodes) ofNode.push_back(ofCluster[node.cluster + 1]);
    return ofNode;
  }

  // A path that leaves a cluster and comes back would stretch it. So its edges may point back, at a price.
  void freeReturningPaths() {
    std::vector<Arc> lifted = liftedArcs_;
    for (int index = 0; index < sizeOf(lifted); ++index) {
      lifted[index].penalty = out_.arcs[index].penalty;
      if (out_.arcs[index].tail != writtenTails_[index]) std::swap(lifted[index].tail, lifted[index].head);
    }
    const std::vector<int> ofLifted = strongComponents(lifted, sizeOf(problem_.nodes) + tree_.size());
    for (const int index : betweenClusters_) {
      Arc& arc = out_.arcs[index];
      if (arc.penalty == kHard && ofLifted[lifted[index].tail] == ofLifted[lifted[index].head])
        arc.penalty = arc.weight + kBackwardCost;
    }
  }

  void addExtremes() {
    const int edgeArcCount = sizeOf(out_.arcs);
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
    std::vector<int> firsts;
    for (const Extremes& scope : extremes_) {
      if (scope[kUp].node != kNone) firsts.push_back(variableOf(scope[kUp]));
    }
    putDemandsFirst(edgeArcCount, depthFirstForest(out_.arcs, sizeOf(problem_.nodes), firsts).finished);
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
      if (places[arc.tail] < places[arc.head] || arc.penalty != kHard) continue;
      std::swap(arc.tail, arc.head);
      if (index >= edgeArcCount) arc.length = 0;
    }
  }

  void addClusters() {
    const auto topOf = [&](int cluster) { return out_.topOf[cluster]; };
    out_.arcs.insert(out_.arcs.end(), toBounds_.begin(), toBounds_.end());
    const auto enclose = [&](int cluster, int first, int last) {
      if (cluster == kNone) return;
      out_.arcs.push_back({topOf(cluster), first});
      out_.arcs.push_back({last, topOf(cluster) + 1});
    };
    for (int node = 0; node < sizeOf(problem_.nodes); ++node)
      enclose(problem_.nodes[node].cluster, out_.variableOf[node], out_.variableOf[node]);
    std::vector<int> members(problem_.clusters.size() + 1, 0);
    for (const Node& node : problem_.nodes) ++members[node.cluster + 1];
    for (int cluster = tree_.size() - 1; cluster >= 0; --cluster)
      members[tree_.parent(cluster) + 1] += members[cluster + 1];
    std::vector<int> lastChild(problem_.clusters.size() + 1, kNone);
    for (int cluster = 0; cluster < sizeOf(problem_.clusters); ++cluster) {
      const int sibling = std::exchange(lastChild[problem_.clusters[cluster].parent + 1], cluster);
      if (laneKindOf(problem_, cluster) != Lanes::None) {  // its neighbours decide its length
        out_.arcs.push_back({topOf(cluster), topOf(cluster) + 1, 0, kSlackSpanCost});
        enclose(problem_.clusters[cluster].parent, topOf(cluster), topOf(cluster) + 1);
        continue;
      }
      if (sibling != kNone) {
        const bool cyclic = standsAbreast_[sibling] && standsAbreast_[cluster];
        const std::int64_t stagger = cyclic ? kCyclicStaggerCost : kStaggerCost;
        out_.arcs.push_back({topOf(sibling), topOf(cluster), 0, stagger, 2 * stagger});
      }
      const auto cost = static_cast<int>(kSpanCostOfMembers * std::sqrt(members[cluster + 1]));
      out_.arcs.push_back({topOf(cluster), topOf(cluster) + 1, 0, std::max(cost, kClusterSpanCost)});
      enclose(problem_.clusters[cluster].parent, topOf(cluster), topOf(cluster) + 1);
    }
  }

  const Problem& problem_;
  ClusterTree tree_;
  std::vector<Arc> liftedArcs_;    // for each edge's arc, between the siblings that hold its ends
  std::vector<int> writtenTails_;  // likewise, before any was turned
  std::vector<bool> standsAbreast_ = std::vector<bool>(tree_.size(), false);  // for each cluster
  std::vector<int> betweenClusters_;  // the arcs of plain edges that cross a border
  std::vector<Arc> ofWholeClusters_;
  std::vector<Arc> toBounds_;  // they draw the ends of those edges to the top or bottom of their clusters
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
