#include "layout/like/ranks.hpp"

#include <algorithm>
#include <tuple>

#include "layout/rank/constraints.hpp"
#include "layout/support/buckets.hpp"
#include "layout/support/disjoint_sets.hpp"

namespace sugi::layout::like {
namespace {

constexpr std::int64_t kHeaviestArc = 200;
constexpr std::int64_t kNodesForARow = 3;  // moving more nodes than this changes more than a new row does
constexpr std::int64_t kLevelWork = 100'000'000;

// A level is a row of the earlier drawing. Each is one more variable, to which its nodes are tied.
class LevelRanker {
 public:
  LevelRanker(const Problem& problem, const Memory& memory)
      : problem_(problem),
        memory_(memory),
        constraints_(rankConstraints(problem)),
        arcs_(constraints_.arcs),
        levelOf_(problem.nodes.size(), kNone),
        ranks_(constraints_.variableCount, 0) {}

  Ranking run() {
    for (Arc& arc : arcs_) {
      arc.weight = 2 * std::min(arc.weight, kHeaviestArc);
      stay_ += arc.weight;
    }
    findLevels();
    chainLevels();
    tieNodes();
    if (!minimise(arcs_, ranks_, kLevelWork)) return rankNodes(problem_);
    return rankingOf(problem_, liftedRanks());
  }

 private:
  // Loose parts may have been packed, so each has levels of its own.
  [[nodiscard]] DisjointSets findParts() const {
    DisjointSets parts(constraints_.variableCount);
    for (const Arc& arc : arcs_) parts.join(arc.tail, arc.head);
    for (const Edge& edge : problem_.edges) {
      parts.join(constraints_.variableOf[edge.tail.node], constraints_.variableOf[edge.head.node]);
    }
    return parts;
  }

  void findLevels() {
    DisjointSets parts = findParts();
    std::vector<std::tuple<int, double, int>> old;
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      if (const auto place = memory_.placeOf(node))
        old.emplace_back(parts.find(constraints_.variableOf[node]), place->y, node);
    }
    std::stable_sort(old.begin(), old.end());
    double levelY = 0;
    for (const auto& [part, y, node] : old) {
      const Size size = problem_.nodes[node].size;
      const double tolerance = std::min({size.width, size.height, problem_.settings.rankSeparation}) / 2;
      if (partOfLevel_.empty() || partOfLevel_.back() != part || y - levelY > tolerance) {
        partOfLevel_.push_back(part);
        levelY = y;
      }
      levelOf_[node] = sizeOf(partOfLevel_) - 1;
    }
  }

  // Levels are one rank apart, or as many as long edges made them.
  void chainLevels() {
    const int first = constraints_.variableCount;
    const Buckets arriving(sizeOf(partOfLevel_), sizeOf(arcs_), [&](int index) {
      const Arc& arc = arcs_[index];
      const bool isLong =
          arc.length > 1 && levelOf_[arc.tail] != kNone && levelOf_[arc.tail] < levelOf_[arc.head];
      return isLong ? levelOf_[arc.head] : kNone;
    });
    for (int level = 0; level < sizeOf(partOfLevel_); ++level) {
      std::int64_t& rank = ranks_.emplace_back(0);
      if (level == 0 || partOfLevel_[level - 1] != partOfLevel_[level]) continue;
      const std::int64_t above = ranks_[first + level - 1];
      rank = above + 1;
      for (const int arc : arriving[level])
        rank = std::max(rank, ranks_[first + levelOf_[arcs_[arc].tail]] + arcs_[arc].length);
      arcs_.push_back({first + level - 1, first + level, rank - above, kNodesForARow * stay_ + stay_ / 2});
    }
  }

  // A node that has only new edges follows them.
  void tieNodes() {
    std::vector<bool> linked(problem_.nodes.size(), false);
    std::vector<bool> held(problem_.nodes.size(), false);
    for (int edge = 0; edge < sizeOf(problem_.edges); ++edge) {
      for (const int node : {problem_.edges[edge].tail.node, problem_.edges[edge].head.node}) {
        linked[node] = true;
        held[node] = held[node] || memory_.hasRoute(edge);
      }
    }
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      if (levelOf_[node] == kNone) continue;
      const int level = constraints_.variableCount + levelOf_[node];
      const std::int64_t weight = memory_.knowsRoutes() && linked[node] && !held[node] ? 1 : stay_;
      arcs_.push_back({level, constraints_.variableOf[node], 0, weight, 2 * weight});
      ranks_[constraints_.variableOf[node]] = ranks_[level];
    }
  }

  // Whatever no arc ties to the rest starts at rank 0.
  [[nodiscard]] std::vector<std::int64_t> liftedRanks() const {
    DisjointSets tied(sizeOf(ranks_));
    for (const Arc& arc : arcs_) tied.join(arc.tail, arc.head);
    std::vector<std::int64_t> tops(ranks_.size(), kHard);
    for (const int variable : constraints_.variableOf) {
      std::int64_t& top = tops[tied.find(variable)];
      top = std::min(top, ranks_[variable]);
    }
    std::vector<std::int64_t> ranks;
    for (const int variable : constraints_.variableOf)
      ranks.push_back(ranks_[variable] - tops[tied.find(variable)]);
    return ranks;
  }

  const Problem& problem_;
  const Memory& memory_;
  RankConstraints constraints_;
  std::vector<Arc>& arcs_;
  std::int64_t stay_ = 4;     // what it costs to move an old node: more than all edges could gain
  std::vector<int> levelOf_;  // for each node
  std::vector<int> partOfLevel_;
  std::vector<std::int64_t> ranks_;  // the constraints' variables, then the levels
};

}  // namespace

Ranking rankAsBefore(const Problem& problem, const Memory& memory) {
  return LevelRanker(problem, memory).run();
}

}  // namespace sugi::layout::like
