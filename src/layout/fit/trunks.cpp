#include "layout/fit/trunks.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <tuple>

#include "layout/support/cluster_tree.hpp"

namespace sugi::layout::fit {
namespace {

// An end is twice its edge, plus kUpper or kLower. A star is the ends that could be one hub.
std::vector<int> starsOfEnds(const Problem& problem, const Ranking& ranking) {
  using Place = std::tuple<int, int, Compass, double, double, int, int, bool>;
  using Likeness = std::tuple<int, bool, bool, int>;
  std::vector<std::tuple<Place, Likeness, int>> ends;
  const ClusterTree tree(problem.clusters);
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    const int span = ranking.layerOf[edge.head.node] - ranking.layerOf[edge.tail.node];
    const int scope =
        tree.common(problem.nodes[edge.tail.node].cluster, problem.nodes[edge.head.node].cluster);
    for (const int side : {kUpper, kLower}) {
      const End& end = (side == kUpper) == (span > 0) ? edge.tail : edge.head;
      if (span == 0 || !isEmpty(end.label)) continue;  // a label there must show whose it is
      const Point port = end.port ? centre(*end.port) : Point{kFar, kFar};
      ends.emplace_back(Place{end.node, side, end.compass, port.x, port.y, end.cluster, end.shared, end.clip},
                        Likeness{edge.look, edge.visible, span > 0, scope}, 2 * index + side);
    }
  }
  std::stable_sort(ends.begin(), ends.end());
  std::vector<int> starOf(2 * problem.edges.size(), kNone);
  for (int at = 0, first = 0; at < sizeOf(ends); ++at) {
    const auto& [place, likeness, end] = ends[at];
    if (place != std::get<Place>(ends[first]) || likeness != std::get<Likeness>(ends[first])) first = at;
    starOf[end] = first;
  }
  return starOf;
}

}  // namespace

Trunks chooseTrunks(const Problem& problem, const Ranking& ranking) {
  const std::vector<int> starOf = starsOfEnds(problem, ranking);
  const Buckets endsOf(sizeOf(starOf), sizeOf(starOf), [&](int end) { return starOf[end]; });
  Trunks trunks{std::vector<int>(problem.edges.size(), kNone), {}};
  const auto savingOf = [&](int star) {  // in layers; all edges but the longest run for free
    std::int64_t sum = 0;
    int longest = 0;
    for (const int end : endsOf[star]) {
      if (trunks.ofEdge[end / 2] != kNone) continue;
      const Edge& edge = problem.edges[end / 2];
      const int span = std::abs(ranking.layerOf[edge.head.node] - ranking.layerOf[edge.tail.node]);
      sum += span;
      longest = std::max(longest, span);
    }
    return sum - longest;
  };
  // On a tie, one that branches comes first, and then the earliest.
  std::priority_queue<std::tuple<std::int64_t, int, int>> best;
  const auto offer = [&](int star, std::int64_t saving) {
    if (saving > 0) best.emplace(saving, -(endsOf[star].front() % 2), -star);
  };
  for (int star = 0; star < sizeOf(starOf); ++star) offer(star, savingOf(star));
  while (!best.empty()) {
    const std::int64_t offered = std::get<0>(best.top());
    const int star = -std::get<2>(best.top());
    best.pop();
    if (const std::int64_t saving = savingOf(star); saving < offered) {
      offer(star, saving);
      continue;
    }
    for (const int end : endsOf[star]) {
      if (trunks.ofEdge[end / 2] == kNone) trunks.ofEdge[end / 2] = sizeOf(trunks.kinds);
    }
    trunks.kinds.push_back(endsOf[star].front() % 2 == kUpper ? Trunk::FromUpper : Trunk::ToLower);
  }
  for (int& trunk : trunks.ofEdge) {
    if (trunk != kNone) continue;
    trunk = sizeOf(trunks.kinds);
    trunks.kinds.push_back(Trunk::None);
  }
  return trunks;
}

Trunks withoutTrunks(const Problem& problem) {
  Trunks trunks{std::vector<int>(problem.edges.size()),
                std::vector<Trunk>(problem.edges.size(), Trunk::None)};
  std::iota(trunks.ofEdge.begin(), trunks.ofEdge.end(), 0);
  return trunks;
}

std::vector<std::pair<int, int>> spansOfTrunks(const Problem& problem, const Ranking& ranking,
                                               const Trunks& trunks) {
  std::vector<std::pair<int, int>> spans(trunks.kinds.size(), {sizeOf(ranking.steps), kNone});
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    const auto [upper, lower] = std::minmax(ranking.layerOf[edge.tail.node], ranking.layerOf[edge.head.node]);
    auto& [top, bottom] = spans[trunks.ofEdge[index]];
    top = std::min(top, upper + 1);
    bottom = std::max(bottom, lower - 1);
  }
  return spans;
}

}  // namespace sugi::layout::fit
