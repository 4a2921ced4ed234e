#include "layout/labels/titles.hpp"

#include "layout/support/sequences.hpp"

namespace sugi::layout {
namespace {

constexpr double kBesideEdge = 3;
constexpr double kBesideBorder = 4;

// The x that a segment covers between two heights; none if its size is negative.
Interval spanWithin(Point from, Point to, Interval heights) {
  const Interval inside = fromTo(from.y, to.y).within(heights);
  if (inside.size() < 0) return inside;
  if (from.y == to.y) return fromTo(from.x, to.x);
  const auto xAt = [&](double y) { return between(from, to, (y - from.y) / (to.y - from.y)).x; };
  return fromTo(xAt(inside.low), xAt(inside.high));
}

std::optional<double> nearestFree(double wanted, Interval range, std::vector<Interval>& blocked) {
  sortBy(blocked, [](Interval interval) { return interval.low; });
  blocked.push_back({range.high, kFar});
  std::optional<double> best;
  for (const Interval next : blocked) {
    const Interval free = range.within({-kFar, next.low});
    if (free.size() >= 0 && (!best || std::abs(free.nearest(wanted) - wanted) < std::abs(*best - wanted)))
      best = free.nearest(wanted);
    range.low = std::max(range.low, next.high);
  }
  return best;
}

}  // namespace

void slideTitles(const Problem& problem, SegmentIndex& edges, Result& result) {
  std::vector<Interval> blocked;
  std::vector<int> covered;
  for (int cluster = 0; cluster < sizeOf(problem.clusters); ++cluster) {
    PlacedCluster& placed = result.clusters[cluster];
    if (!placed.drawn || isEmpty(problem.clusters[cluster].title)) continue;
    const Box title = boxAround(placed.title, problem.clusters[cluster].title);
    blocked.clear();
    covered.clear();
    edges.any(boxAt(kX, extent(placed.box, kX), extent(title, kY)),
              [&](const Box&, const SegmentIndex::Part& part) {
                const Interval span = spanWithin(part.from, part.to, extent(title, kY));
                if (span.size() >= 0) blocked.push_back(span.widened(width(title) / 2 + kBesideEdge));
                if (segmentMeets(part.from, part.to, title)) covered.push_back(part.edge);
                return false;
              });
    Interval range = extent(placed.box, kX).widened(-width(title) / 2 - kBesideBorder);
    if (placed.header > 0 && axisOf(placed.start) == kX) range = {placed.title.x, placed.title.x};
    if (const std::optional<double> x = nearestFree(placed.title.x, range, blocked)) {
      placed.title.x = *x;
      continue;
    }
    std::sort(covered.begin(), covered.end());
    covered.erase(std::unique(covered.begin(), covered.end()), covered.end());
    for (const int edge : covered) result.covers.push_back({edge, LabelKind::Title, cluster});
  }
}

}  // namespace sugi::layout
