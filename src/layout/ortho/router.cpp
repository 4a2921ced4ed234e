#include "layout/ortho/router.hpp"

#include "base/bezier.hpp"
#include "layout/ortho/nudge.hpp"
#include "layout/ortho/reroute.hpp"
#include "layout/ortho/trace.hpp"
#include "layout/ortho/traffic.hpp"

namespace sugi::layout {
namespace ortho {
namespace {

constexpr int kMostRounds = 4;
constexpr double kWorkOfEdge = 600'000;  // grid vertices touched, at effort 1
constexpr double kMostWork = 100'000'000;

std::int64_t budgetFor(const Problem& problem) {
  const double usual = std::min(kMostWork, kWorkOfEdge * static_cast<double>(problem.edges.size() + 10));
  return static_cast<std::int64_t>(usual * std::clamp(problem.settings.effort, 0.25, 100.0));
}

void layWires(Wiring& wiring) {
  std::optional<Obstacles> obstacles(std::in_place, wiring);
  const std::array<Axis, 2> axes{wiring.direction, other(wiring.direction)};
  std::int64_t budget = budgetFor(wiring.problem);
  const auto improve = [&](int rounds) {
    for (bool changed = true; rounds > 0 && changed && budget > 0; --rounds) {
      for (const Axis axis : axes) nudge(wiring, *obstacles, axis);
      changed = rerouteWires(wiring, *obstacles, budget);
    }
  };
  traceGuides(wiring, *obstacles);
  // Labels join in once the wires have found their shape; the wires that they cover then go round them.
  improve(1);
  const bool labelled = putLabels(wiring, *obstacles);
  improve(labelled ? kMostRounds : kMostRounds / 2);
  nudge(wiring, *obstacles, axes[1]);
  for (const Axis axis : axes) {
    const bool mayWiden = axis == kY || wiring.problem.settings.maxWidth <= 0;
    if (mayWiden && widenBands(wiring, *obstacles, axis)) obstacles.emplace(wiring);
    nudge(wiring, *obstacles, axis);
  }
}

// How far from a node's centre a line at `level` meets the outline, on the given side.
double reachOfOutline(const Node& node, const Problem& problem, Side side, double level) {
  const Axis axis = axisOf(side);
  const Point half{node.size.width / 2, node.size.height / 2};
  if (node.outline == Outline::Box || coordinate(half, other(axis)) <= 0) return coordinate(half, axis);
  if (node.outline == Outline::Ellipse) {
    const double share = level / coordinate(half, other(axis));
    return coordinate(half, axis) * std::sqrt(std::max(0.0, 1 - share * share));
  }
  double reach = -kFar;
  for (int i = 0; i < node.cornerCount; ++i) {
    const Point a = problem.corners[node.firstCorner + i];
    const Point b = problem.corners[node.firstCorner + (i + 1) % node.cornerCount];
    const double from = coordinate(a, other(axis));
    const double to = coordinate(b, other(axis));
    if (from == to || !fromTo(from, to).holds(level)) continue;
    reach = std::max(reach, coordinate(between(a, b, (level - from) / (to - from)), axis) * signOf(side));
  }
  return reach > -kFar ? reach : coordinate(half, axis);
}

// A wire ends on the box round its node; the tip lies further in, on the outline or port.
Point tipOf(const End& end, const Terminal& terminal, Point corner, const Wiring& wiring) {
  if (terminal.cluster != kNone) return corner;
  const Axis axis = axisOf(terminal.side);
  const Point middle = wiring.result.nodes[end.node].centre;
  if (!end.clip) {
    coordinate(corner, axis) = coordinate(centre(terminal.window), axis);
  } else if (end.port) {
    coordinate(corner, axis) = borderOf(terminal.target, terminal.side);
  } else {
    const double reach = reachOfOutline(wiring.problem.nodes[end.node], wiring.problem, terminal.side,
                                        coordinate(corner - middle, other(axis)));
    coordinate(corner, axis) = coordinate(middle, axis) + reach * signOf(terminal.side);
  }
  return corner;
}

// An arrowhead that has too little room takes nearly all of its segment.
Point behindArrow(Point tip, Point next, double arrow, double share) {
  return tip + unit(next - tip) * std::min(arrow, distance(tip, next) * share);
}

void writeRoute(Wiring& wiring, int e) {
  const Edge& edge = wiring.problem.edges[e];
  Wire& wire = wiring.wires[e];
  RoutedEdge& route = wiring.result.edges[e];
  dropNeedlessCorners(wire);
  std::vector<Point>& corners = wire.corners;
  corners.front() = route.tailTip = tipOf(edge.tail, wire.tail, corners.front(), wiring);
  corners.back() = route.headTip = tipOf(edge.head, wire.head, corners.back(), wiring);
  const double share = corners.size() == 2 && edge.head.arrow > 0 ? 0.5 : 0.99;
  corners.front() = behindArrow(corners.front(), corners[1], edge.tail.arrow, share);
  corners.back() = behindArrow(corners.back(), corners[corners.size() - 2], edge.head.arrow, 0.99);

  std::vector<Point>& points = wiring.result.points;
  route.firstPoint = sizeOf(points);
  route.pointCount = 3 * wire.segmentCount() + 1;
  points.push_back(corners.front());
  for (int i = 0; i < wire.segmentCount(); ++i) {
    const Cubic line = Cubic::line(corners[i], corners[i + 1]);
    points.insert(points.end(), {line.fromHandle, line.toHandle, line.to});
  }
}

}  // namespace
}  // namespace ortho

void routeOrthogonally(const Problem& problem, Result& result) {
  if (problem.edges.empty()) return;
  ortho::Wiring wiring(problem, result);
  ortho::layWires(wiring);
  result.points.clear();
  for (int e = 0; e < wiring.count(); ++e) ortho::writeRoute(wiring, e);
}

}  // namespace sugi::layout
