#include "layout/ortho/obstacles.hpp"

#include <algorithm>

namespace sugi::layout::ortho {
namespace {

constexpr int kMostBandsTried = 12;

std::vector<Interval> gapsBetween(std::vector<Interval>& taken) {
  std::stable_sort(taken.begin(), taken.end(), [](Interval a, Interval b) { return a.low < b.low; });
  std::vector<Interval> gaps;
  double reached = taken.empty() ? 0 : taken.front().low;
  for (const Interval interval : taken) {
    if (interval.low > reached) gaps.push_back({reached, interval.low});
    reached = std::max(reached, interval.high);
  }
  return gaps;
}

}  // namespace

Obstacles::Obstacles(const Wiring& wiring) : wiring_(wiring) {
  const Problem& problem = wiring.problem;
  std::array<std::vector<Interval>, 2> taken;
  const auto addSolid = [&](const Box& box, Solid kind) {
    solids.add(box, kind);
    for (const Axis axis : kAxes) taken[axis].push_back(extent(box, axis));
  };
  for (std::size_t n = 0; n < problem.nodes.size(); ++n) {
    addSolid(boxAround(wiring.result.nodes[n].centre, problem.nodes[n].size), kNode);
  }
  for (int c = 0; c < sizeOf(problem.clusters); ++c) {
    const auto& [drawn, box, title] = wiring.result.clusters[c];
    if (!drawn) continue;
    if (!isEmpty(problem.clusters[c].title)) addSolid(boxAround(title, problem.clusters[c].title), kText);
    for (const Side side : kSides) {
      const Interval border{borderOf(box, side), borderOf(box, side)};
      borders.add(boxAt(axisOf(side), border, extent(box, other(axisOf(side)))), c);
      taken[axisOf(side)].push_back(border);
    }
  }
  for (const Axis axis : kAxes) bands_[axis] = gapsBetween(taken[axis]);
}

int Obstacles::widestBandIn(Axis axis, Interval range) const {
  const std::vector<Interval>& all = bands_[axis];
  const auto isBefore = [&](Interval band) { return band.high <= range.low; };
  const int first = static_cast<int>(std::partition_point(all.begin(), all.end(), isBefore) - all.begin());
  const int last = std::min(sizeOf(all), first + kMostBandsTried);
  int widest = kNone;
  for (int i = first; i < last && all[i].low < range.high; ++i) {
    if (widest == kNone || all[i].size() > all[widest].size() + 1) widest = i;
  }
  return widest;
}

bool Obstacles::liesInBand(const Box& box) const {
  const Axis axis = width(box) < height(box) ? kX : kY;
  const Interval range = extent(box, axis);
  const int band = widestBandIn(axis, {range.low, range.low});
  return band != kNone && range.high < bands_[axis][band].high;
}

bool Obstacles::isClear(int e, const Box& segment) {
  const auto isInTheWay = [&](const Box& solid, int) { return overlap(solid, segment); };
  const auto isForeign = [&](const Box&, int cluster) { return wiring_.isForeign(e, cluster); };
  return (liesInBand(segment) || !solids.any(segment, isInTheWay)) && !borders.any(segment, isForeign);
}

}  // namespace sugi::layout::ortho
