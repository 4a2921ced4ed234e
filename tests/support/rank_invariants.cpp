#include "rank_invariants.hpp"

#include <algorithm>
#include <numeric>

#include "layout/support/buckets.hpp"

namespace sugi::testing {
namespace {

using namespace layout;

constexpr double kRankTolerance = 0.01;

class RankChecker {
 public:
  RankChecker(const Problem& problem, const Result& result)
      : problem_(problem), result_(result), classOf_(problem.nodes.size()), isExtreme_(problem.nodes.size()) {
    std::iota(classOf_.begin(), classOf_.end(), 0);
    for (const RankGroup& group : problem.rankGroups) {
      for (const int node : group.nodes) {
        const int joined = classOf_[node];
        const int kept = classOf_[group.nodes.front()];
        if (joined != kept) std::replace(classOf_.begin(), classOf_.end(), joined, kept);
      }
    }
    for (const RankGroup& group : problem.rankGroups) {
      if (group.kind == RankKind::Same || group.nodes.empty()) continue;
      isExtreme_[classOf_[group.nodes.front()]] = true;
      extremes_.push_back(&group);
    }
  }

  std::optional<Fault> splitGroup() const {
    for (const RankGroup& group : problem_.rankGroups) {
      for (const int node : group.nodes) {
        if (std::abs(depth(node) - depth(group.nodes.front())) > kRankTolerance) {
          return Fault{"rank group split", pair(group.nodes.front(), node)};
        }
      }
    }
    return std::nullopt;
  }

  std::optional<Fault> extremeOvertaken() const {
    // Packed parts each have their own first and last rank.
    if (extremes_.size() != 1 || problem_.settings.packing.enabled || problem_.settings.maxWidth > 0)
      return std::nullopt;
    const RankGroup& group = *extremes_.front();
    const double sign = group.kind == RankKind::Min || group.kind == RankKind::Source ? 1 : -1;
    const bool alone = group.kind == RankKind::Source || group.kind == RankKind::Sink;
    const int member = group.nodes.front();
    for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
      if (classOf_[node] == classOf_[member]) continue;
      if (group.cluster != kNone && !isInside(problem_, problem_.nodes[node].cluster, group.cluster))
        continue;
      if ((depth(node) - depth(member)) * sign < (alone ? kRankTolerance : -kRankTolerance)) {
        return Fault{"first or last rank overtaken", pair(member, node)};
      }
    }
    return std::nullopt;
  }

  std::optional<Fault> shortEdge() const {
    const auto isScoped = [](const RankGroup* group) { return group->cluster != kNone; };
    if (std::any_of(extremes_.begin(), extremes_.end(), isScoped)) return std::nullopt;
    const std::vector<bool> beforeCycles = peel(false);
    const std::vector<bool> afterCycles = peel(true);
    for (const Edge& edge : problem_.edges) {
      const int tail = classOf_[edge.tail.node];
      const int head = classOf_[edge.head.node];
      if (!binds(edge) || mayYieldToClusters(edge) || isExtreme_[tail] || isExtreme_[head]) continue;
      const double drop = depth(edge.head.node) - depth(edge.tail.node);
      const bool mayBeReversed = !beforeCycles[tail] && !afterCycles[head];
      if ((mayBeReversed ? std::abs(drop) : drop) < edge.minLength * leastRankGap() - kRankTolerance) {
        return Fault{"edge too short or against the flow", pair(edge.tail.node, edge.head.node)};
      }
    }
    return std::nullopt;
  }

 private:
  // A width limit may narrow the gaps of a sideways drawing to half, but not below 22 points.
  double leastRankGap() const {
    const double asked = problem_.settings.rankSeparation;
    const bool sideways =
        result_.direction == Direction::LeftToRight || result_.direction == Direction::RightToLeft;
    return sideways && problem_.settings.maxWidth > 0 ? std::min(asked, std::max(22.0, asked / 2)) : asked;
  }

  static std::string pair(int a, int b) { return "n" + std::to_string(a) + " and n" + std::to_string(b); }

  double depth(int node) const {
    const Point at = result_.nodes[node].centre;
    switch (result_.direction) {
      case Direction::BottomToTop: return -at.y;
      case Direction::LeftToRight: return at.x;
      case Direction::RightToLeft: return -at.x;
      default: return at.y;
    }
  }

  bool mayYieldToClusters(const Edge& edge) const {
    return !problem_.settings.strictRanks && edge.minLength == 1 && edge.weight <= 1 &&
           problem_.nodes[edge.tail.node].cluster != problem_.nodes[edge.head.node].cluster;
  }

  bool binds(const Edge& edge) const {
    return edge.constraint && classOf_[edge.tail.node] != classOf_[edge.head.node];
  }

  // The classes that go when sources (or sinks) are removed again and again. None lies on a cycle.
  std::vector<bool> peel(bool sinks) const {
    std::vector<std::vector<int>> next(classOf_.size());
    std::vector<int> waiting(classOf_.size());
    for (const Edge& edge : problem_.edges) {
      if (!binds(edge)) continue;
      const int to = classOf_[(sinks ? edge.tail : edge.head).node];
      next[classOf_[(sinks ? edge.head : edge.tail).node]].push_back(to);
      ++waiting[to];
    }
    std::vector<int> ready;
    for (int i = 0; i < sizeOf(waiting); ++i) {
      if (waiting[i] == 0) ready.push_back(i);
    }
    std::vector<bool> peeled(classOf_.size());
    while (!ready.empty()) {
      const int from = ready.back();
      ready.pop_back();
      peeled[from] = true;
      for (const int to : next[from]) {
        if (--waiting[to] == 0) ready.push_back(to);
      }
    }
    return peeled;
  }

  const Problem& problem_;
  const Result& result_;
  std::vector<int> classOf_;  // nodes that must share a rank have one class
  std::vector<bool> isExtreme_;
  std::vector<const RankGroup*> extremes_;
};

}  // namespace

bool isInside(const Problem& problem, int innerCluster, int cluster) {
  while (innerCluster > cluster) innerCluster = problem.clusters[innerCluster].parent;
  return innerCluster == cluster;
}

std::vector<Fault> brokenRankConstraints(const Problem& problem, const Result& result) {
  const RankChecker checker(problem, result);
  std::vector<Fault> faults;
  for (const std::optional<Fault>& fault : {checker.splitGroup(), checker.extremeOvertaken()}) {
    if (fault) faults.push_back(*fault);
  }
  // Under a width limit each loose part may have turned on its own.
  if (result.direction != problem.settings.direction) return {};
  if (const std::optional<Fault> fault = checker.shortEdge()) faults.push_back(*fault);
  return faults;
}

}  // namespace sugi::testing
