#include "layout/bundle/bundles.hpp"

#include <queue>
#include <tuple>

#include "layout/support/buckets.hpp"
#include "layout/support/cluster_tree.hpp"

namespace sugi::layout {
namespace {

// An end is twice its edge, plus kUp or kDown. A star is the ends that could be one hub.
std::vector<int> starsOfEnds(const Problem& problem, const Ranking& ranking) {
  using Place = std::tuple<int, int, Compass, double, double, int, int, bool>;
  using Likeness = std::tuple<int, bool, bool, int>;
  std::vector<std::tuple<Place, Likeness, int>> ends;
  const ClusterTree tree(problem.clusters);
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    const int span = ranking.spanOf(edge);
    const int scope = tree.common(problem, edge);
    for (const Vertical side : {kUp, kDown}) {
      const End& end = (side == kUp) == (span > 0) ? edge.tail : edge.head;
      if (span == 0 || !isEmpty(end.label)) continue;  // a label there must show whose it is
      const Point port = end.port ? centre(*end.port) : Point{kFar, kFar};
      ends.emplace_back(Place{end.node, side, end.compass, port.x, port.y, end.cluster, end.shared, end.clip},
                        Likeness{edge.look, edge.visible, span > 0, scope}, 2 * index + side);
    }
  }
  std::sort(ends.begin(), ends.end());
  std::vector<int> starOf(2 * problem.edges.size(), kNone);
  for (int at = 0, first = 0; at < sizeOf(ends); ++at) {
    const auto& [place, likeness, end] = ends[at];
    if (place != std::get<Place>(ends[first]) || likeness != std::get<Likeness>(ends[first])) first = at;
    starOf[end] = first;
  }
  return starOf;
}

// On a tie, one without a label: it stays in the column as long as any other.
std::vector<int> trunksOf(const Problem& problem, const Ranking& ranking, const Bundles& bundles) {
  const auto keyOf = [&](int edge) {
    return std::pair{std::abs(ranking.spanOf(problem.edges[edge])), isEmpty(problem.edges[edge].label)};
  };
  std::vector<int> trunks(bundles.hubs.size(), kNone);
  for (int edge = 0; edge < sizeOf(problem.edges); ++edge) {
    int& trunk = trunks[bundles.ofEdge[edge]];
    if (trunk == kNone || keyOf(edge) > keyOf(trunk)) trunk = edge;
  }
  return trunks;
}

}  // namespace

Bundles bundleEdges(const Problem& problem, const Ranking& ranking, bool buses, Cancellation& cancellation) {
  if (!buses && !problem.settings.concentrate) return {};
  const std::vector<int> starOf = starsOfEnds(problem, ranking);
  const Buckets endsOf(sizeOf(starOf), sizeOf(starOf), [&](int end) { return starOf[end]; });
  Bundles bundles{std::vector<int>(problem.edges.size(), kNone), {}, buses};
  const auto savingOf = [&](int star) {  // in the gaps, or the dummies, of all edges but the longest
    std::int64_t sum = 0;
    int longest = 0;
    cancellation.count(sizeOf(endsOf[star]));
    for (const int end : endsOf[star]) {
      if (bundles.ofEdge[end / 2] != kNone) continue;
      const int span = std::abs(ranking.spanOf(problem.edges[end / 2])) - (buses ? 0 : 1);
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
      if (bundles.ofEdge[end / 2] == kNone) bundles.ofEdge[end / 2] = sizeOf(bundles.hubs);
    }
    bundles.hubs.push_back(endsOf[star].front() % 2 == kUp ? Hub::Upper : Hub::Lower);
  }
  for (int& bundle : bundles.ofEdge) {
    if (bundle != kNone) continue;
    bundle = sizeOf(bundles.hubs);
    bundles.hubs.push_back(Hub::None);
  }
  if (buses) bundles.trunks = trunksOf(problem, ranking, bundles);
  return bundles;
}

Bundles singleEdges(const Problem& problem) {
  return {numbersBelow(sizeOf(problem.edges)), std::vector<Hub>(problem.edges.size(), Hub::None)};
}

std::vector<std::pair<int, int>> spansOfBundles(const Problem& problem, const Ranking& ranking,
                                                const Bundles& bundles) {
  std::vector<std::pair<int, int>> spans(bundles.hubs.size(), {sizeOf(ranking.separations), kNone});
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const auto [first, last] = ranking.passedBy(problem.edges[index]);
    auto& [top, bottom] = spans[bundles.ofEdge[index]];
    top = std::min(top, first);
    bottom = std::max(bottom, last);
  }
  return spans;
}

std::vector<int> columnsOfLayers(const Problem& problem, const Ranking& ranking, const Bundles& bundles) {
  std::vector<int> columns(ranking.separations.size(), 0);
  for (const auto& [top, bottom] : spansOfBundles(problem, ranking, bundles)) {
    if (top > bottom) continue;
    ++columns[top];
    --columns[bottom + 1];
  }
  for (int layer = 1; layer < sizeOf(columns); ++layer) columns[layer] += columns[layer - 1];
  return columns;
}

}  // namespace sugi::layout
