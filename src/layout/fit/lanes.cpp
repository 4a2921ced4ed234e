#include "layout/fit/lanes.hpp"

#include <cmath>
#include <numeric>

#include "layout/fit/bars.hpp"
#include "layout/fit/trunks.hpp"
#include "layout/order/graph_builder.hpp"
#include "layout/order/starts.hpp"

namespace sugi::layout::fit {
namespace {

constexpr double kLaneStiffness = 2;
constexpr double kClusterStiffness = 20;
constexpr int kTrunkPassageFactor = 20;

// What stands directly in one cluster, or in none.
struct Scope {
  std::vector<Bar> bars;
  std::vector<Tie> ties;
  int barInParent = kNone;
  double middle = 0;
};

class Drafter {
 public:
  Drafter(const Problem& problem, const Ranking& ranking, const Trunks& trunks, RowBudget budget)
      : problem_(problem),
        ranking_(ranking),
        trunks_(trunks),
        budget_(budget),
        tree_(problem.clusters),
        scopes_(problem.clusters.size() + 1) {}

  Draft run() {
    addNodes();
    addTrunks();
    for (int cluster = sizeOf(problem_.clusters) - 1; cluster >= 0; --cluster) arrangeCluster(cluster);
    arrangeBars(scopeOf(kNone).bars, scopeOf(kNone).ties, budget_.width);
    for (int cluster = 0; cluster < sizeOf(problem_.clusters); ++cluster) moveIntoParent(cluster);
    Draft draft;
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      draft.nodes.push_back(scopeOf(problem_.nodes[node].cluster).bars[barOfNode_[node]].xs.front());
    }
    for (const auto& [scope, bar] : lanes_) {
      draft.firstLayers.push_back(bar == kNone ? 0 : scopeOf(scope).bars[bar].top);
      draft.lanes.push_back(bar == kNone ? std::vector<double>() : std::move(scopeOf(scope).bars[bar].xs));
    }
    return draft;
  }

 private:
  Scope& scopeOf(int cluster) { return scopes_[cluster + 1]; }

  int addBar(int scope, Bar bar) {
    scopeOf(scope).bars.push_back(std::move(bar));
    return sizeOf(scopeOf(scope).bars) - 1;
  }

  void addNodes() {
    const std::vector<double> rooms = nodeRooms(problem_);
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      const int layer = ranking_.layerOf[node];
      barOfNode_.push_back(addBar(problem_.nodes[node].cluster, {layer, layer, rooms[node], 0, false, {}}));
    }
    for (int cluster = sizeOf(problem_.clusters) - 1; cluster >= 0; --cluster) {
      if (scopeOf(cluster).bars.empty()) continue;
      Bar whole{sizeOf(ranking_.steps), 0, 0, kClusterStiffness, false, {}};
      for (const Bar& bar : scopeOf(cluster).bars) {
        whole.top = std::min(whole.top, bar.top);
        whole.bottom = std::max(whole.bottom, bar.bottom);
      }
      scopeOf(cluster).barInParent = addBar(problem_.clusters[cluster].parent, whole);
    }
  }

  // The node's own bar, or that of the cluster which holds it.
  int barWithin(int scope, int node) {
    int bar = barOfNode_[node];
    for (int cluster = problem_.nodes[node].cluster; cluster != scope;
         cluster = problem_.clusters[cluster].parent) {
      bar = scopeOf(cluster).barInParent;
    }
    return bar;
  }

  // The branches of a large trunk share their way across, so each matters less.
  void addTrunks() {
    const auto spans = spansOfTrunks(problem_, ranking_, trunks_);
    const Buckets edgesOf(sizeOf(spans), sizeOf(problem_.edges),
                          [&](int edge) { return trunks_.ofEdge[edge]; });
    for (int trunk = 0; trunk < sizeOf(spans); ++trunk) {
      const Edge& first = problem_.edges[edgesOf[trunk].front()];
      const int scope =
          tree_.common(problem_.nodes[first.tail.node].cluster, problem_.nodes[first.head.node].cluster);
      const auto [top, bottom] = spans[trunk];
      const int lane =
          top > bottom ? kNone : addBar(scope, {top, bottom, budget_.lane, kLaneStiffness, true, {}});
      lanes_.emplace_back(scope, lane);
      const double weight = 1 / std::sqrt(sizeOf(edgesOf[trunk]));
      std::vector<Tie>& ties = scopeOf(scope).ties;
      for (const int index : edgesOf[trunk]) {
        const int tail = barWithin(scope, problem_.edges[index].tail.node);
        const int head = barWithin(scope, problem_.edges[index].head.node);
        if (lane != kNone) {
          ties.insert(ties.end(), {{tail, lane, weight}, {lane, head, weight}});
        } else if (tail != head) {
          ties.push_back({tail, head, weight});
        }
      }
    }
  }

  void arrangeCluster(int cluster) {
    Scope& scope = scopeOf(cluster);
    if (scope.bars.empty()) return;
    arrangeBars(scope.bars, scope.ties, 0);
    double width = 0;
    for (const Bar& bar : scope.bars) {
      for (const double x : bar.xs) width = std::max(width, x + bar.width / 2);
    }
    scope.middle = width / 2;
    const Cluster& own = problem_.clusters[cluster];
    scopeOf(own.parent).bars[scope.barInParent].width =
        std::max(width, own.title.width + kTitlePad) + 2 * own.margin;
  }

  void moveIntoParent(int cluster) {
    Scope& scope = scopeOf(cluster);
    for (Bar& bar : scope.bars) {
      const Bar& whole = scopeOf(problem_.clusters[cluster].parent).bars[scope.barInParent];
      for (int at = 0; at < sizeOf(bar.xs); ++at) bar.xs[at] += whole.xNear(bar.top + at) - scope.middle;
    }
  }

  const Problem& problem_;
  const Ranking& ranking_;
  const Trunks& trunks_;
  RowBudget budget_;
  ClusterTree tree_;
  std::vector<Scope> scopes_;
  std::vector<int> barOfNode_;
  std::vector<std::pair<int, int>> lanes_;  // for each trunk, its scope and its bar there, if it has one
};

}  // namespace

Draft draftRows(const Problem& problem, const Ranking& ranking, const Trunks& trunks, RowBudget budget) {
  return Drafter(problem, ranking, trunks, budget).run();
}

Arrangement orderAsDrafted(const Problem& problem, const Ranking& ranking, const Trunks& trunks,
                           const Draft& draft) {
  Problem joined = problem;  // a rank group of all nodes keeps loose parts from being set side by side
  std::vector<int>& all = joined.rankGroups.emplace_back().nodes;
  all.resize(problem.nodes.size());
  std::iota(all.begin(), all.end(), 0);
  const auto orderPart = [&](const order::Part& part, double /*share*/) {
    std::vector<double> keys;
    for (const order::Vertex& vertex : part.graph.vertices) {
      keys.push_back(vertex.role == order::Role::Node ? draft.nodes[vertex.owner] : 0);
    }
    return order::orderByKeys(part.graph, part.layerOf, keys, [&](int link, int layer) {
      const int trunk = trunks.ofEdge[part.graph.links[link].edge];
      return draft.lanes[trunk][layer - draft.firstLayers[trunk]];
    });
  };
  return orderLayersBy(joined, ranking, orderPart, kTrunkPassageFactor);
}

}  // namespace sugi::layout::fit
