#include "layout/route/direct.hpp"

#include "layout/geometry/polyline.hpp"
#include "layout/geometry/terminal.hpp"
#include "layout/support/buckets.hpp"
#include "layout/support/sequences.hpp"

namespace sugi::layout {
namespace {

constexpr double kDirectLoopReach = 20;
constexpr double kBetweenBows = 12;  // at their middles
constexpr double kArcShare = 0.1;    // of its length, by which a lone edge bows under Routing::Curved
constexpr double kFlatness = 0.5;

class DirectRouter {
 public:
  DirectRouter(const Problem& problem, Placement& placement, Routes& routes)
      : problem_(problem), placement_(placement), routes_(routes) {}

  void copyGiven(int index) {
    const GivenEdge& given = problem_.given->edges[index];
    Result alone;
    alone.points = given.curve;
    std::vector<Point> points;
    flattenRoute(alone, {0, sizeOf(given.curve), given.tailTip, given.headTip, {}, {}, {}, {}}, kFlatness,
                 points);
    std::vector<Waypoint> line;
    line.reserve(points.size());
    for (const Point point : points) line.push_back({point});
    if (line.size() == 1) line.push_back({given.headTip});  // it has no length
    routes_.set(index, {.clear = true}, line);
  }

  // Each encloses those before it, with their labels.
  void addLoops(std::span<const int> loops) {
    const Box box = placement_.boxOf(problem_, problem_.edges[loops.front()].tail.node);
    double x = box.right;
    double spread = std::clamp(height(box) / 3, 8.0, 16.0);
    for (const int index : loops) {
      const Edge& edge = problem_.edges[index];
      if (!isPlain(edge.tail) || !isPlain(edge.head)) continue;
      const Size label = edge.label;
      x += kDirectLoopReach;
      set(index, {{x, centre(box).y - spread}, {x, centre(box).y + spread}});
      if (!isEmpty(label)) placement_.labels[index] = Point{x + kLabelGap + label.width / 2, centre(box).y};
      x += label.width;
      spread = std::max(spread, label.height) + kBetweenBows / 2;
    }
  }

  void addParallel(std::span<const int> edges) {
    const Edge& first = problem_.edges[edges.front()];
    const Point from = placement_.nodes[first.tail.node];
    const Point to = placement_.nodes[first.head.node];
    const Point way = unit(to - from);
    const Point across{way.y, -way.x};
    const bool bows = problem_.settings.routing != Routing::Polyline;
    const double arc = problem_.settings.routing == Routing::Curved ? kArcShare * distance(from, to) : 0;
    for (int at = 0; at < sizeOf(edges); ++at) {
      const Edge& edge = problem_.edges[edges[at]];
      // The free router would hold a shared end where this line put it, however blocked that is.
      const auto isLoose = [](const End& end) { return isPlain(end) && end.shared == kNone; };
      if (!isLoose(edge.tail) || !isLoose(edge.head) || problem_.settings.routing == Routing::Ortho) continue;
      // A parabola gets half way to its apex.
      const double offset =
          (edges.size() == 1 ? arc : (at - (sizeOf(edges) - 1) / 2.0) * kBetweenBows) * (bows ? 2 : 1);
      const Point apex = between(from, to, 0.5) + across * offset;
      const auto hides = [&](const End& end) { return contains(placement_.boxOf(problem_, end.node), apex); };
      if (offset == 0 || hides(edge.tail) || hides(edge.head)) {
        set(edges[at], {});
      } else {
        set(edges[at], {apex});
      }
    }
  }

 private:
  void set(int index, std::initializer_list<Point> bends) {
    const Edge& edge = problem_.edges[index];
    Route route;
    route.sweeping = true;
    const auto tipOf = [&](EdgeEnd which) {
      const End& end = edge.end(which);
      if (end.clip) route.clips[which] = Clip::AtOutline;
      return Waypoint{placement_.nodes[end.node]};
    };
    std::vector<Waypoint> line{tipOf(kFirst)};
    for (const Point bend : bends)
      line.push_back({bend, problem_.settings.routing == Routing::Polyline ? 0 : distance(line[0].at, bend)});
    line.push_back(tipOf(kLast));
    routes_.set(index, route, line);
  }

  const Problem& problem_;
  Placement& placement_;
  Routes& routes_;
};

}  // namespace

void routeDirectly(const Problem& problem, Placement& placement, Routes& routes, Cancellation& cancellation) {
  DirectRouter router(problem, placement, routes);
  std::vector<int> open;
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    cancellation.count();
    if (!problem.given->edges.empty() && !isEmpty(problem.edges[index].label) &&
        problem.given->edges[index].label)
      placement.labels[index] = problem.given->edges[index].label;
    if (problem.givenCurveOf(index) != nullptr) {
      router.copyGiven(index);
    } else if (routes.ofEdge[index].count == 0) {
      open.push_back(index);
    }
  }
  const auto endsOf = [&](int index) {
    const Edge& edge = problem.edges[index];
    return std::pair{std::min(edge.tail.node, edge.head.node), std::max(edge.tail.node, edge.head.node)};
  };
  sortBy(open, endsOf);
  forEachRun(open, endsOf, [&](std::span<const int> edges) {
    problem.edges[edges.front()].isLoop() ? router.addLoops(edges) : router.addParallel(edges);
  });
}

}  // namespace sugi::layout
