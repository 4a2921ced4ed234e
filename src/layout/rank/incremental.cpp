#include "layout/rank/constraints.hpp"

#include <tuple>

#include "layout/support/buckets.hpp"
#include "layout/support/components.hpp"

namespace sugi::layout {
namespace {

constexpr std::int64_t kHeaviestArc = 200;
constexpr std::int64_t kNodesForARow = 3;  // moving more nodes than this changes more than a new row does
constexpr std::int64_t kLevelWork = 100'000'000;

// A level is a row of the earlier drawing. Each is one more variable, to which its nodes are tied.
class LevelRanker {
 public:
  LevelRanker(const Problem& problem, const PreviousLayout& previous)
      : problem_(problem),
        previous_(previous),
        constraints_(rankConstraints(problem)),
        arcs_(constraints_.arcs),
        levelOf_(problem.nodes.size(), kNone),
        ranks_(constraints_.variableCount, 0) {}

  std::optional<Ranks> run(Cancellation& cancellation) {
    for (Arc& arc : arcs_) {
      arc.weight = 2 * std::min(arc.weight, kHeaviestArc);
      if (arc.penalty != kHard) arc.penalty = 2 * arc.weight;
      stay_ += arc.weight;
    }
    findLevels();
    chainLevels();
    tieNodes();
    if (!minimise(arcs_, ranks_, kLevelWork, cancellation)) return std::nullopt;
    liftToRankZero(constraints_, ranks_);
    return constraints_.ofNodes(ranks_);
  }

 private:
  // Components may have been packed, so each has levels of its own.
  void findLevels() {
    DisjointSets components = findComponents(problem_);
    std::vector<std::tuple<int, double, int>> old;
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      if (const auto place = previous_.placeOf(node)) old.emplace_back(components.find(node), place->y, node);
    }
    std::sort(old.begin(), old.end());
    double levelY = 0;
    for (const auto& [component, y, node] : old) {
      const Size size = problem_.nodes[node].size;
      const double tolerance = std::min({size.width, size.height, problem_.settings.rankSeparation}) / 2;
      if (componentOfLevel_.empty() || componentOfLevel_.back() != component || y - levelY > tolerance) {
        componentOfLevel_.push_back(component);
        levelY = y;
      }
      levelOf_[node] = sizeOf(componentOfLevel_) - 1;
    }
  }

  // Levels are one rank apart, or as many as long edges made them.
  void chainLevels() {
    const int first = constraints_.variableCount;
    const Buckets arriving(sizeOf(componentOfLevel_), sizeOf(arcs_), [&](int index) {
      const Arc& arc = arcs_[index];
      const bool isLong =
          arc.length > 1 && levelOf_[arc.tail] != kNone && levelOf_[arc.tail] < levelOf_[arc.head];
      return isLong ? levelOf_[arc.head] : kNone;
    });
    for (int level = 0; level < sizeOf(componentOfLevel_); ++level) {
      std::int64_t& rank = ranks_.emplace_back(0);
      if (level == 0 || componentOfLevel_[level - 1] != componentOfLevel_[level]) continue;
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
        held[node] = held[node] || previous_.hasRoute(edge);
      }
    }
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      if (levelOf_[node] == kNone) continue;
      const int level = constraints_.variableCount + levelOf_[node];
      const std::int64_t weight = previous_.knowsRoutes() && linked[node] && !held[node] ? 1 : stay_;
      arcs_.push_back({level, constraints_.variableOf[node], 0, weight, 2 * weight});
      ranks_[constraints_.variableOf[node]] = ranks_[level];
    }
  }

  const Problem& problem_;
  const PreviousLayout& previous_;
  RankConstraints constraints_;
  std::vector<Arc>& arcs_;
  std::int64_t stay_ = 4;     // what it costs to move an old node: more than all edges could gain
  std::vector<int> levelOf_;  // for each node
  std::vector<int> componentOfLevel_;
  Ranks ranks_;  // the constraints' variables, then the levels
};

}  // namespace

std::optional<Ranks> ranksAsBefore(const Problem& problem, const PreviousLayout& previous,
                                   Cancellation& cancellation) {
  return LevelRanker(problem, previous).run(cancellation);
}

}  // namespace sugi::layout
