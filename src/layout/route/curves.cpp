#include "layout/route/curves.hpp"

#include "base/bezier.hpp"
#include "layout/geometry/funnel.hpp"

namespace sugi::layout {
namespace {

constexpr double kCalmRadius = 32;   // uneven legs may not make a bend tighter than this
constexpr double kLeastShare = 0.1;  // of the segment between two bends, for the gentler one
constexpr double kNegligible = 0.05;
constexpr double kTrimTolerance = 0.01;
constexpr double kMostArrowShare = 0.9;  // of a short edge

struct Bend {
  Point back;  // unit vectors along its two segments
  Point on;
  double sharpness = 0;
  double nextLength = 0;
};

// The bend at line[at], to which the line came in the direction `heading`.
Bend bendAt(std::span<const Waypoint> line, std::size_t at, Point heading) {
  if (at + 1 >= line.size()) return {};
  const Point step = line[at + 1].at - line[at].at;
  const double size = length(step);
  const Point on = size > 0 ? step * (1 / size) : step;
  return {heading * -1, on, length(on - heading) + 1e-9, size};
}

void addCubic(std::vector<Point>& curve, const Cubic& cubic) {
  curve.push_back(cubic.fromHandle);
  curve.push_back(cubic.toHandle);
  curve.push_back(cubic.to);
}

// Leaves the ends straight for as long as their arrowheads are.
void roundBends(std::span<const Waypoint> line, Both<EdgeEnd, double> arrows, bool sweeping,
                std::vector<Point>& curve) {
  curve.assign(1, line.front().at);
  const auto usable = [&](double segment, EdgeEnd end) {
    return sweeping ? segment : std::max(segment - arrows[end], 0.75 * segment);
  };
  const Bend start = line.size() > 2 ? bendAt(line, 0, {}) : Bend{};
  double roomBack = usable(start.nextLength, kFirst);
  Bend bend = bendAt(line, 1, start.on);
  for (std::size_t at = 1; at + 1 < line.size(); ++at) {
    const auto [apex, leg] = line[at];
    const Bend next = bendAt(line, at + 1, bend.on);
    const double share =
        std::clamp(bend.sharpness / (bend.sharpness + next.sharpness), kLeastShare, 1 - kLeastShare);
    const double roomOn = at + 2 == line.size() ? usable(bend.nextLength, kLast) : share * bend.nextLength;
    const double shorter = std::min({leg, roomBack, roomOn});
    const double calm = sweeping ? kFar : 2 * shorter * shorter / (kCalmRadius * bend.sharpness);
    const double longer = std::clamp(calm, shorter, std::max(leg, shorter));
    const double legOn = std::min(roomOn, longer);
    const Point from = apex + bend.back * std::min(roomBack, longer);
    const Point to = apex + bend.on * legOn;
    if (!areNear(curve.back(), from, kNegligible)) addCubic(curve, Cubic::line(curve.back(), from));
    if (shorter > 0) addCubic(curve, {from, between(from, apex, 2.0 / 3), between(to, apex, 2.0 / 3), to});
    roomBack = bend.nextLength - legOn;
    bend = next;
  }
  if (curve.size() == 1 || !areNear(curve.back(), line.back().at, kNegligible))
    addCubic(curve, Cubic::line(curve.back(), line.back().at));
  curve.back() = line.back().at;
}

// The t at which `excess` changes sign, given its values at 0 and 1. Regula falsi in the Illinois form.
template <class Excess>
double crossingOf(Excess excess, std::array<double, 2> values) {
  std::array<double, 2> ts{0, 1};
  double t = 0;
  for (int step = 0, movedBefore = kNone; step < 24 && values[1] > values[0]; ++step) {
    t = std::clamp(ts[0] - values[0] * (ts[1] - ts[0]) / (values[1] - values[0]), 0.0, 1.0);
    const double value = excess(t);
    if (std::abs(value) < kTrimTolerance) break;
    const int moved = value > 0 ? 1 : 0;
    ts[moved] = t;
    values[moved] = value;
    if (moved == movedBefore) values[1 - moved] /= 2;
    movedBefore = moved;
  }
  return t;
}

// Takes off the end of the curve as far as a distance from its tip, unless that is all of it.
void trimEnd(std::vector<Point>& curve, double reach) {
  const auto excess = [reach, tip = curve.back()](Point p) { return distance(p, tip) - reach; };
  std::size_t first = curve.size() - 4;
  std::array<double, 2> values{excess(curve.back()), excess(curve[first])};
  for (; first > 0 && values[1] < kTrimTolerance; first -= 3) values = {values[1], excess(curve[first - 3])};
  if (values[1] < 0) return;
  curve.resize(first + 4);
  if (values[0] > -kTrimTolerance) return;
  const Cubic whole = Cubic::of(&curve[first]);
  const Cubic kept = whole.before(1 - crossingOf([&](double t) { return excess(whole.at(1 - t)); }, values));
  curve[first + 1] = kept.fromHandle;
  curve[first + 2] = kept.toHandle;
  curve[first + 3] = kept.to;
}

// How far from each tip the curve stops. An orthogonal edge has its arrowheads on its end segments.
Both<EdgeEnd, double> roomForArrows(std::span<const Waypoint> line, Both<EdgeEnd, double> arrows,
                                    bool orthogonal) {
  const Both<EdgeEnd, double> segments{
      {distance(line[0].at, line[1].at), distance(line.back().at, line[line.size() - 2].at)}};
  const double both = arrows[kFirst] + arrows[kLast];
  for (const EdgeEnd end : {kFirst, kLast}) {
    if (line.size() == 2 && both > 0) arrows[end] *= std::min(1.0, kMostArrowShare * segments[end] / both);
    if (orthogonal) arrows[end] = std::min(arrows[end], kMostArrowShare * segments[end]);
  }
  return arrows;
}

// An end that has an arrowhead, but was given no tip, gets room for it.
void keepCurve(const Edge& edge, const GivenEdge& given, RoutedEdge& routed, std::vector<Point>& points) {
  std::vector<Point> curve = given.curve;
  for (const EdgeEnd end : {kFirst, kLast}) {
    std::reverse(curve.begin(), curve.end());
    const double arrow = edge.end(end).arrow;
    if (arrow > 0 && curve.back() == (end == kFirst ? given.tailTip : given.headTip)) trimEnd(curve, arrow);
  }
  routed = {sizeOf(points),
            sizeOf(curve),
            given.tailTip,
            given.headTip,
            given.label.value_or(given.tailTip),
            {},
            {},
            {}};
  points.insert(points.end(), curve.begin(), curve.end());
}

}  // namespace

Result makeCurves(const Problem& problem, const Placement& placement, const Routes& routes,
                  Cancellation& cancellation) {
  Result result;
  result.nodes.reserve(problem.nodes.size());
  for (const Point middle : placement.nodes) result.nodes.push_back({middle, {}});
  result.clusters = placement.clusters;
  result.edges.resize(problem.edges.size());
  // A bend takes up to six. What an end leaves over will hold its arrowhead, and the scene need not copy
  // them.
  result.points.reserve(6 * (routes.points.size() + problem.nodes.size()));
  std::vector<Waypoint> line;
  std::vector<Point> curve;
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Route& route = routes.ofEdge[index];
    RoutedEdge& routed = result.edges[index];
    cancellation.count(route.count);
    if (problem.keepsCurveOf(index)) {
      keepCurve(problem.edges[index], *problem.givenCurveOf(index), routed, result.points);
      continue;
    }
    visibleLine(problem, placement, routes, index, line);
    routed.tailTip = line.front().at;
    routed.headTip = line.back().at;
    routed.label = (routes.labels.empty() ? placement.labels : routes.labels)[index].value_or(routed.tailTip);

    Both<EdgeEnd, double> arrows{{problem.edges[index].tail.arrow, problem.edges[index].head.arrow}};
    const Both<EdgeEnd, double> rooms = roomForArrows(line, arrows, routes.orthogonal);
    if (route.backwards) std::reverse(line.begin(), line.end());
    if (route.backwards) std::swap(arrows[kFirst], arrows[kLast]);
    roundBends(line, arrows, route.sweeping, curve);
    EdgeEnd atBack = route.backwards ? kFirst : kLast;
    const auto turnTo = [&](EdgeEnd end) {
      if (std::exchange(atBack, end) != end) std::reverse(curve.begin(), curve.end());
    };
    for (const EdgeEnd end : {kFirst, kLast}) {
      if (rooms[end] == 0) continue;
      turnTo(end);
      trimEnd(curve, rooms[end]);
    }
    turnTo(kLast);
    routed.firstPoint = sizeOf(result.points);
    routed.pointCount = sizeOf(curve);
    result.points.insert(result.points.end(), curve.begin(), curve.end());
  }
  return result;
}

}  // namespace sugi::layout
