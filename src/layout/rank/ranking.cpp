#include "layout/rank/ranking.hpp"

#include "layout/rank/constraints.hpp"
#include "layout/rank/precedences.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout {
namespace {

// The simplex method may visit this many arcs and variables; beyond that the quick ranks stand.
constexpr std::int64_t kRankWorkBase = 10'000'000;
constexpr std::int64_t kRankWorkPerArc = 50;
constexpr int kRelaxPasses = 3;
constexpr int kBalanceReach = 8;  // ranks that a node may move to find an emptier one

class Ranker {
 public:
  Ranker(const Problem& problem, Cancellation& cancellation)
      : problem_(problem),
        cancellation_(cancellation),
        constraints_(rankConstraints(problem)),
        arcs_(constraints_.arcs),
        entering_(constraints_.variableCount, sizeOf(arcs_),
                  [&](int arc) { return arcs_[arc].penalty == kHard ? arcs_[arc].head : kNone; }),
        leaving_(constraints_.variableCount, sizeOf(arcs_),
                 [&](int arc) { return arcs_[arc].penalty == kHard ? arcs_[arc].tail : kNone; }),
        ranks_(constraints_.variableCount, 0) {}

  Ranks run() {
    const std::vector<int> order = topologicalOrder(arcs_, constraints_.variableCount);
    for (const int variable : order) ranks_[variable] = std::max<std::int64_t>(0, freedomOf(variable).first);
    for (auto variable = order.rbegin(); variable != order.rend(); ++variable) relax(*variable);
    if (!minimise(arcs_, ranks_, kRankWorkBase + kRankWorkPerArc * sizeOf(arcs_), cancellation_)) {
      for (int pass = 0; pass < kRelaxPasses; ++pass) {
        for (const int variable : order) relax(variable);
        for (auto variable = order.rbegin(); variable != order.rend(); ++variable) relax(*variable);
      }
    }
    liftToRankZero(constraints_, ranks_);
    balance();
    return constraints_.ofNodes(ranks_);
  }

 private:
  struct Freedom {
    std::int64_t first = -kHard;
    std::int64_t last = kHard;
    std::int64_t downwardWeight = 0;
    bool weighted = false;
  };

  [[nodiscard]] Freedom freedomOf(int variable) const {
    Freedom freedom;
    for (const int index : entering_[variable]) {
      const Arc& arc = arcs_[index];
      freedom.first = std::max(freedom.first, ranks_[arc.tail] + arc.length);
      freedom.downwardWeight -= arc.weight;
    }
    for (const int index : leaving_[variable]) {
      const Arc& arc = arcs_[index];
      freedom.last = std::min(freedom.last, ranks_[arc.head] - arc.length);
      freedom.downwardWeight += arc.weight;
      freedom.weighted = freedom.weighted || arc.weight > 0;
    }
    return freedom;
  }

  void relax(int variable) {
    cancellation_.count();
    const Freedom freedom = freedomOf(variable);
    if (freedom.downwardWeight > 0) ranks_[variable] = freedom.last;
    if (freedom.downwardWeight < 0) ranks_[variable] = freedom.first;
  }

  // A node with equal weights above and below goes where there is most room; one with none, to the top.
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
    std::vector<bool> held(nodeCount, false);
    for (const RankGroup& group : problem_.rankGroups) {
      for (const int node : group.nodes) held[node] = true;
    }
    for (const Arc& arc : arcs_) {
      if (arc.penalty != kHard && arc.tail < nodeCount) held[arc.tail] = held[arc.head] = true;
    }
    for (int node = 0; node < nodeCount; ++node) {
      const Freedom freedom = freedomOf(node);
      if (held[node] || freedom.downwardWeight != 0 || freedom.first < 0 || freedom.last >= nodeCount)
        continue;
      std::int64_t& rank = ranks_[node];
      widths[rank] -= room(node);
      if (!freedom.weighted) rank = freedom.first;
      const std::int64_t last = std::min(freedom.last, rank + kBalanceReach);
      for (std::int64_t other = std::max(freedom.first, rank - kBalanceReach);
           freedom.weighted && other <= last; ++other) {
        if (widths[other] < widths[rank] && widths[other] > 0) rank = other;
      }
      widths[rank] += room(node);
    }
  }

  const Problem& problem_;
  Cancellation& cancellation_;
  RankConstraints constraints_;
  const std::vector<Arc>& arcs_;
  Buckets entering_;
  Buckets leaving_;
  Ranks ranks_;
};

}  // namespace

Ranking rankNodes(const Problem& problem, const PreviousLayout* previous, Cancellation& cancellation) {
  std::optional<Ranks> ranks;
  if (previous != nullptr) ranks = ranksAsBefore(problem, *previous, cancellation);
  return rankingOf(problem, ranks ? *ranks : Ranker(problem, cancellation).run());
}

// Ranks without a node become mere distance, so a long minimum length costs nothing.
Ranking rankingOf(const Problem& problem, const Ranks& ranks) {
  Ranks used = ranks;
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  Ranking ranking;
  for (const std::int64_t rank : ranks)
    ranking.layerOf.push_back(countWhile(sizeOf(used), [&](int at) { return used[at] < rank; }));
  for (int layer = 0; layer < sizeOf(used); ++layer) {
    ranking.separations.push_back(layer == 0 ? 1 : static_cast<double>(used[layer] - used[layer - 1]));
    ranking.fixed |= ranking.separations.back() > 1;
  }
  for (const RankGroup& group : problem.rankGroups) ranking.fixed |= group.kind != RankKind::Same;
  for (const Node& node : problem.nodes) ranking.fixed |= node.ordering != EdgeOrder::Free;
  ranking.fixed |= hasPrecedences(problem);
  return ranking;
}

}  // namespace sugi::layout
