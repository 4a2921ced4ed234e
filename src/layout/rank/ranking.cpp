#include "layout/rank/ranking.hpp"

#include <algorithm>

#include "layout/rank/constraints.hpp"
#include "layout/support/buckets.hpp"
#include "layout/support/disjoint_sets.hpp"

namespace sugi::layout {
namespace {

// The simplex method may visit this many arcs and variables; beyond that the quick ranks stand.
constexpr std::int64_t kRankWorkBase = 10'000'000;
constexpr std::int64_t kRankWorkPerArc = 50;
constexpr int kRelaxPasses = 3;
constexpr int kBalanceReach = 8;  // ranks that a node may move to find an emptier one

using Ranks = std::vector<std::int64_t>;

class Ranker {
 public:
  explicit Ranker(const Problem& problem)
      : problem_(problem),
        constraints_(rankConstraints(problem)),
        arcs_(constraints_.arcs),
        entering_(constraints_.variableCount, sizeOf(arcs_), [&](int arc) { return arcs_[arc].head; }),
        leaving_(constraints_.variableCount, sizeOf(arcs_), [&](int arc) { return arcs_[arc].tail; }),
        ranks_(constraints_.variableCount, 0) {}

  Ranks run() {
    const std::vector<int> order = topologicalOrder(arcs_, constraints_.variableCount);
    for (const int variable : order) ranks_[variable] = std::max<std::int64_t>(0, freedomOf(variable).first);
    for (auto variable = order.rbegin(); variable != order.rend(); ++variable) relax(*variable);
    if (!minimise(arcs_, ranks_, kRankWorkBase + kRankWorkPerArc * sizeOf(arcs_))) {
      for (int pass = 0; pass < kRelaxPasses; ++pass) {
        for (const int variable : order) relax(variable);
        for (auto variable = order.rbegin(); variable != order.rend(); ++variable) relax(*variable);
      }
    }
    liftComponents();
    balance();
    Ranks ofNodes;
    for (const int variable : constraints_.variableOf) ofNodes.push_back(ranks_[variable]);
    return ofNodes;
  }

 private:
  struct Freedom {
    std::int64_t first = -kHard;
    std::int64_t last = kHard;
    std::int64_t downwardPull = 0;
    bool pulled = false;
  };

  [[nodiscard]] Freedom freedomOf(int variable) const {
    Freedom freedom;
    for (const int index : entering_[variable]) {
      const Arc& arc = arcs_[index];
      freedom.first = std::max(freedom.first, ranks_[arc.tail] + arc.length);
      freedom.downwardPull -= arc.weight;
    }
    for (const int index : leaving_[variable]) {
      const Arc& arc = arcs_[index];
      freedom.last = std::min(freedom.last, ranks_[arc.head] - arc.length);
      freedom.downwardPull += arc.weight;
      freedom.pulled = freedom.pulled || arc.weight > 0;
    }
    return freedom;
  }

  void relax(int variable) {
    const Freedom freedom = freedomOf(variable);
    if (freedom.downwardPull > 0) ranks_[variable] = freedom.last;
    if (freedom.downwardPull < 0) ranks_[variable] = freedom.first;
  }

  // Each part that no arc ties to the rest starts at rank 0.
  void liftComponents() {
    DisjointSets parts(constraints_.variableCount);
    for (const Arc& arc : arcs_) parts.join(arc.tail, arc.head);
    Ranks tops(ranks_.size(), kHard);
    for (const int variable : constraints_.variableOf) {
      std::int64_t& top = tops[parts.find(variable)];
      top = std::min(top, ranks_[variable]);
    }
    for (int variable = 0; variable < sizeOf(ranks_); ++variable)
      ranks_[variable] -= tops[parts.find(variable)];
  }

  // A node that is pulled equally both ways goes where there is most room; one that nothing pulls, to the
  // top.
  void balance() {
    const int nodeCount = sizeOf(problem_.nodes);
    std::vector<double> widths(nodeCount, 0);
    const auto room = [&](int node) {
      return problem_.nodes[node].size.width + problem_.settings.nodeSeparation;
    };
    for (int node = 0; node < nodeCount; ++node) {
      const std::int64_t rank = ranks_[constraints_.variableOf[node]];
      if (rank >= nodeCount) return;  // long edges left ranks empty; there is room enough
      widths[rank] += room(node);
    }
    std::vector<bool> grouped(nodeCount, false);
    for (const RankGroup& group : problem_.rankGroups) {
      for (const int node : group.nodes) grouped[node] = true;
    }
    for (int node = 0; node < nodeCount; ++node) {
      const Freedom freedom = freedomOf(node);
      if (grouped[node] || freedom.downwardPull != 0 || freedom.first < 0 || freedom.last >= nodeCount)
        continue;
      std::int64_t& rank = ranks_[node];
      widths[rank] -= room(node);
      if (!freedom.pulled) rank = freedom.first;
      const std::int64_t last = std::min(freedom.last, rank + kBalanceReach);
      for (std::int64_t other = std::max(freedom.first, rank - kBalanceReach);
           freedom.pulled && other <= last; ++other) {
        if (widths[other] < widths[rank] && widths[other] > 0) rank = other;
      }
      widths[rank] += room(node);
    }
  }

  const Problem& problem_;
  RankConstraints constraints_;
  const std::vector<Arc>& arcs_;
  Buckets entering_;
  Buckets leaving_;
  Ranks ranks_;
};

// Ranks without a node become mere distance, so a long minimum length costs nothing.
Ranking withoutEmptyRanks(const Ranks& ranks) {
  Ranks used = ranks;
  std::stable_sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  Ranking ranking;
  for (const std::int64_t rank : ranks) {
    ranking.layerOf.push_back(
        static_cast<int>(std::lower_bound(used.begin(), used.end(), rank) - used.begin()));
  }
  for (int layer = 0; layer < sizeOf(used); ++layer) {
    ranking.steps.push_back(layer == 0 ? 1 : static_cast<double>(used[layer] - used[layer - 1]));
    ranking.fixed = ranking.fixed || ranking.steps.back() > 1;
  }
  return ranking;
}

}  // namespace

Ranking rankNodes(const Problem& problem) { return rankingOf(problem, Ranker(problem).run()); }

Ranking rankingOf(const Problem& problem, const std::vector<std::int64_t>& ranks) {
  Ranking ranking = withoutEmptyRanks(ranks);
  for (const RankGroup& group : problem.rankGroups) ranking.fixed |= group.kind != RankKind::Same;
  for (const Node& node : problem.nodes) ranking.fixed |= node.ordering != EdgeOrder::Free;
  return ranking;
}

}  // namespace sugi::layout
