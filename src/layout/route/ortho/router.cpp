#include "layout/route/ortho/router.hpp"

#include "layout/route/ortho/occupancy.hpp"

#include "layout/route/ortho/steps.hpp"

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

void layRoutes(OrthoRoutes& all, const Routes& guides) {
  const std::array<Axis, 2> axes{all.placement.flow, other(all.placement.flow)};
  std::int64_t budget = budgetFor(all.problem);
  const auto improve = [&](int rounds) {
    for (bool changed = true; rounds > 0 && changed && budget > 0; --rounds) {
      joinBars(all);
      for (const Axis axis : axes) nudge(all, axis);
      changed = rerouteRoutes(all, budget);
    }
  };
  traceGuides(all, guides);
  // Labels join in once the routes have found their shape; the routes that they cover then go round them.
  improve(1);
  const bool labelled = putLabels(all);
  improve(labelled ? kMostRounds : kMostRounds / 2);
  joinBars(all);
  for (const Axis axis : {axes[1], axes[0], axes[1]}) nudge(all, axis);
}

// An orthogonal route ends on the box round its node. This lets it go on inside, to be clipped as usual.
Clip enter(const End& own, const OrthoEnd& end, Point& corner) {
  if (end.cluster != kNone) return Clip::None;
  const Axis axis = axisOf(end.side);
  coordinate(corner, axis) = !own.clip ? coordinate(centre(end.window), axis)
                                       : borderOf(end.target, own.port ? end.side : opposite(end.side));
  return own.clip && !own.port ? Clip::AtOutline : Clip::None;
}

void roundBends(Obstacles& obstacles, double radius, std::span<Waypoint> line) {
  for (int at = 1; at + 1 < sizeOf(line); ++at) {
    const LegLimit limit(line[at - 1].at, line[at].at, line[at + 1].at);
    double& leg = line[at].leg = radius;
    obstacles.solids.each(Stroke(line[at].at, line[at].at, radius), [&](const Box& box, int) {
      for (const Point corner : cornersOf(box)) leg = std::min(leg, limit.toClear(corner));
    });
  }
}

}  // namespace
}  // namespace ortho

void routeOrthogonally(const Problem& problem, const Placement& placement, Routes& routes,
                       Cancellation& cancellation) {
  if (problem.settings.routing != Routing::Ortho || routes.orthogonal || problem.edges.empty()) return;
  int kept = 0;
  while (kept < sizeOf(problem.edges) && problem.keepsCurveOf(kept)) ++kept;
  if (kept == sizeOf(problem.edges)) return;
  ortho::OrthoRoutes all(problem, placement, routes, cancellation);
  ortho::layRoutes(all, routes);
  routes.points.clear();
  routes.orthogonal = true;
  routes.labels.assign(all.labels.begin(), all.labels.end());
  std::vector<Waypoint> line;
  for (int e = 0; e < all.count(); ++e) {
    ortho::OrthoRoute& route = all.routes[e];
    dropNeedlessCorners(route);
    const Clip tail = ortho::enter(problem.edges[e].tail, route.tail, route.corners.front());
    const Clip head = ortho::enter(problem.edges[e].head, route.head, route.corners.back());
    line.clear();
    for (const Point corner : route.corners) line.push_back({corner, 0});
    if (problem.edges[e].radius > 0) ortho::roundBends(all.obstacles, problem.edges[e].radius, line);
    routes.set(e, {{{tail, head}}}, line);
  }
}

}  // namespace sugi::layout
