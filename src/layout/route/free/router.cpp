#include "layout/route/free/router.hpp"

#include "layout/geometry/terminal.hpp"
#include "layout/route/free/path_search.hpp"

namespace sugi::layout {
namespace {

using route::Exit;
using route::kGraze;

constexpr double kLongestLeg = 150;
constexpr double kLegClearance = 8;
constexpr double kAimOffset = 14;      // from the centre of a node
constexpr double kStub = 6;            // from a port, beyond the arrowhead
constexpr double kCornerInset = 12;    // of an end on a cluster's side
constexpr double kModestDetour = 150;  // and as much again as the route is long
constexpr double kShortStubCost = 60;
constexpr double kWrongSideCost = 1000;

// Boxes looked at. After the first, searches hurry. After the second, routes stay as they are.
constexpr std::int64_t kCarefulWork = 30'000'000;
constexpr std::int64_t kMostWork = 100'000'000;
constexpr std::int64_t kWorkOfEdge = 2000;  // on top of that

enum class Harm : std::uint8_t { None, Slight, Grave };

class FreeRouter {
 public:
  FreeRouter(const Problem& problem, const Placement& placement, Routes& routes, Cancellation& cancellation)
      : problem_(problem),
        placement_(placement),
        routes_(routes),
        cancellation_(cancellation),
        obstacles_(problem, placement, cancellation) {}

  void route(int index, bool avoids) {
    index_ = index;
    visibleLine(problem_, placement_, routes_, index, line_);
    avoids = avoids && edge().visible && work() < kMostWork + kWorkOfEdge * index;
    const Harm harm = line_.empty() ? Harm::Grave : avoids ? harmOfRoute() : Harm::None;
    if (harm != Harm::None && reroute(harm, avoids)) return;
    routes_.ofEdge[index].clear = avoids && harm != Harm::Grave;
    if (avoids) limitLegs(0, {});
  }

 private:
  [[nodiscard]] const Edge& edge() const { return problem_.edges[index_]; }
  [[nodiscard]] bool isOwn(int solid) const { return solid == edge().tail.node || solid == edge().head.node; }

  [[nodiscard]] std::int64_t work() const {
    return obstacles_.solids.work() + obstacles_.borders.work() + obstacles_.labels.work() +
           (edges_ ? edges_->work() : 0);
  }

  // Calls visit(box, harm) for what the edge should keep off in a Box or a Stroke. An edge does not leave the
  // room of its label for the sake of another, which can still move.
  template <class Region, class Visit>
  void eachObstacle(const Region& region, Visit visit) {
    obstacles_.solids.each(region, [&](const Box& box, int solid) {
      if (!isOwn(solid)) visit(box, Harm::Grave);
    });
    obstacles_.borders.each(region, [&](const Box&, int cluster) {
      if (placement_.isForeign(edge(), cluster)) visit(placement_.clusters[cluster].box, Harm::Slight);
    });
    if (!placement_.labels[index_])
      obstacles_.labels.each(region, [&](const Box& box, int) { visit(box, Harm::Slight); });
  }

  // Whether the route leaves a compass point backwards, or comes back into its node.
  [[nodiscard]] bool foulsOwnNode(EdgeEnd which) const {
    const End& end = edge().end(which);
    if (isPlain(end) || !end.clip || end.cluster != kNone) return false;
    const auto point = [&](int at) { return line_[which == kFirst ? at : sizeOf(line_) - 1 - at].at; };
    if (dot(unit(point(1) - point(0)), directionOf(end.compass)) < -0.3) return true;
    const Box inner = grown(placement_.boxOf(problem_, end.node), -2 * kGraze);
    int at = 1;
    while (at < sizeOf(line_) && contains(inner, point(at - 1))) ++at;
    while (at < sizeOf(line_) && !segmentMeets(point(at - 1), point(at), inner)) ++at;
    return at < sizeOf(line_) && !edge().isLoop();
  }

  Harm harmOfRoute() {
    Harm worst = foulsOwnNode(kFirst) || foulsOwnNode(kLast) ? Harm::Grave : Harm::None;
    for (int at = 1; at < sizeOf(line_) && worst != Harm::Grave; ++at) {
      const Stroke stroke(line_[at - 1].at, line_[at].at, 0);
      eachObstacle(stroke, [&](const Box& box, Harm harm) {
        if (harm > worst && segmentMeets(stroke.from, stroke.to, grown(box, -kGraze))) worst = harm;
      });
    }
    return worst;
  }

  // Rounding cuts inside each bend, where there may be things that the line itself never meets.
  void limitLegs(double clearance, std::span<const Box> bodies) {
    const Route& route = routes_.ofEdge[index_];
    const std::span<Waypoint> line = std::span(routes_.points).subspan(route.first, route.count);
    for (int at = 1; at + 1 < sizeOf(line); ++at) {
      Waypoint& bend = line[at];
      if (bend.leg == 0) continue;
      const LegLimit limit(line[at - 1].at, bend.at, line[at + 1].at);
      const auto clear = [&](const Box& box) {
        for (const double by : {-kGraze, clearance / 4 - kGraze, clearance - kGraze}) {
          for (const Point corner : cornersOf(grown(box, by)))
            bend.leg = std::min(bend.leg, limit.toClear(corner));
        }
      };
      const auto along = [&](Point to) {
        return bend.at + unit(to - bend.at) * std::min(bend.leg, distance(bend.at, to));
      };
      // Each obstacle may shorten the legs, which narrows the search.
      const auto reach = [&] {
        return grown(united(spanned(along(line[at - 1].at), along(line[at + 1].at)), bend.at), clearance);
      };
      Box area = reach();
      eachObstacle(area, [&](const Box& box, Harm) {
        const double before = bend.leg;
        clear(box);
        if (bend.leg != before) area = reach();
      });
      for (const Box& body : bodies) clear(body);
    }
  }

  // The longest stub in one direction that meets nothing.
  void addStub(route::PathEnd& end, Point tip, Point way, double arrow, double cost) {
    for (const double reach : {arrow + kStub, kStub, kGraze / 2}) {
      const Point escape = exitPoint(grown(end.body, reach), tip, tip + way);
      const auto blocks = [&](const Box& box, int solid) {
        return !isOwn(solid) && segmentMeets(tip, escape, grown(box, -kGraze / 4));
      };
      if (!obstacles_.solids.any(Stroke(tip, escape, 0), blocks))
        end.exits.push_back({tip, escape, Clip::None, cost + distance(tip, escape)});
      cost += kShortStubCost;
    }
  }

  // The ends of a loop must part, and those that meet in one point must stay there.
  [[nodiscard]] std::optional<Point> fixedTip(EdgeEnd which, const Terminal& terminal) const {
    const End& own = edge().end(which);
    const Point middle = placement_.nodes[own.node];
    if (terminal.compass != Point{}) return middle + attachmentOf(problem_, own, {}).at;
    if (terminal.cluster != kNone || !(edge().isLoop() || (own.shared != kNone && isFree(own))))
      return std::nullopt;
    if (!line_.empty()) return (which == kFirst ? line_.front() : line_.back()).at;
    if (own.port || !edge().isLoop()) return std::nullopt;
    const Point toward{width(terminal.body), signOf(which) * height(terminal.body) / 2};
    return middle + exitPoint(problem_, problem_.nodes[own.node], {}, toward).value_or(Point{});
  }

  [[nodiscard]] bool runsInside(int node, Point tip, Point way) const {
    const Point from = tip - placement_.nodes[node];
    const std::optional<Point> exit = exitPoint(problem_, problem_.nodes[node], from, from + way);
    return exit && dot(*exit - from, way) > kGraze;
  }

  route::PathEnd endOf(EdgeEnd which) {
    const End& own = edge().end(which);
    const Terminal terminal = terminalOf(problem_, placement_, edge(), which);
    const std::optional<Point> tip = fixedTip(which, terminal);
    const Box& target = terminal.target;
    route::PathEnd end{terminal.body, {}};
    if (!tip && terminal.cluster == kNone && (!own.port || terminal.buried || !own.clip)) {
      end.exits.push_back({centre(target), centre(target), own.clip ? Clip::AtPort : Clip::None, 0});
      for (const Side side : kSides) {  // so that it can keep off the other edges of its node
        if (!isFree(own) || !edges_) break;
        const Point aim =
            centre(target) + outwardOf(side) * std::min(kAimOffset, extent(target, axisOf(side)).size() / 4);
        end.exits.push_back({aim, aim, Clip::AtOutline, kAimOffset + 1});
      }
      return end;
    }
    if (terminal.compass != Point{}) addStub(end, *tip, terminal.compass, own.arrow, 0);
    for (const Side side : kSides) {
      const Axis across = other(axisOf(side));
      const Interval range = extent(target, across);
      const double aim =
          terminal.cluster == kNone ? range.middle() : coordinate(placement_.nodes[own.node], across);
      const double level = range.widened(-std::min(kCornerInset, range.size() / 2)).nearest(aim);
      const Point start = tip.value_or(pointAt(axisOf(side), borderOf(target, side), level));
      if (tip && own.clip && !own.port && runsInside(own.node, start, outwardOf(side))) continue;
      const double cost = !terminal.open[side]          ? kWrongSideCost
                          : terminal.compass != Point{} ? 2 * kShortStubCost
                                                        : 0;
      addStub(end, start, outwardOf(side), own.arrow, cost);
    }
    return end;
  }

  // Answers whether the edge has a new route.
  bool reroute(Harm harm, bool avoids) {
    const bool careful = avoids && work() < kCarefulWork;
    if (!careful && harm == Harm::Slight) return false;
    if (careful && !edges_) indexEdges();
    std::vector<Point> present = pointsOf(line_);
    const double length =
        present.empty() ? distance(placement_.nodes[edge().tail.node], placement_.nodes[edge().head.node])
                        : Walk(present).total();
    route::PathQuery query{
        index_, {{endOf(kFirst), endOf(kLast)}}, length + kModestDetour, careful ? &*edges_ : nullptr};
    std::optional<route::Path> path;
    if (harm == Harm::Grave) present.clear();
    if (careful) path = route::findPath(problem_, placement_, obstacles_, query, present);
    query.edges = nullptr;
    for (const bool tight : {false, true}) {
      query.tight = tight;
      if (!path && harm == Harm::Grave && avoids)
        path = route::findPath(problem_, placement_, obstacles_, query);
    }
    if (path && path->points.size() > 1) {
      adopt(*path, query);
    } else if (line_.empty()) {
      const auto nearestExit = [&](EdgeEnd which) {
        const Point far = placement_.nodes[edge().end(opposite(which)).node];
        const std::vector<Exit>& exits = query.ends[which].exits;
        const auto isNearer = [&](const Exit& a, const Exit& b) {
          return a.cost + distance(a.escape, far) < b.cost + distance(b.escape, far);
        };
        const Point middle = centre(terminalOf(problem_, placement_, edge(), which).target);
        return exits.empty() ? Exit{middle, middle, Clip::AtPort, 0}
                             : *std::min_element(exits.begin(), exits.end(), isNearer);
      };
      const Exit tail = nearestExit(kFirst);
      const Exit head = nearestExit(kLast);
      line_ = {{tail.tip}, {head.tip}};
      routes_.set(index_, {{{tail.clip, head.clip}}}, line_);
    } else {
      return false;
    }
    visibleLine(problem_, placement_, routes_, index_, line_);
    // Given nodes may overlap, so that an end lies within another.
    if (problem_.given && harmOfRoute() == Harm::Grave) routes_.ofEdge[index_].clear = false;
    if (edges_) edges_->set(index_, pointsOf(line_));
    return true;
  }

  void adopt(const route::Path& path, const route::PathQuery& query) {
    line_.clear();
    for (const Point point : path.points)
      line_.push_back({point, problem_.settings.routing == Routing::Polyline ? 0 : kLongestLeg});
    routes_.set(index_, {{{path.exits[kFirst].clip, path.exits[kLast].clip}}, true}, line_);
    std::vector<Box> bodies;
    for (const EdgeEnd which : {kFirst, kLast}) {
      if (path.exits[which].tip != path.exits[which].escape) bodies.push_back(query.ends[which].body);
    }
    limitLegs(kLegClearance, bodies);
  }

  void indexEdges() {
    edges_.emplace(sizeOf(problem_.edges), cancellation_);
    std::vector<Waypoint> line;
    for (int index = 0; index < sizeOf(problem_.edges); ++index) {
      visibleLine(problem_, placement_, routes_, index, line);
      if (problem_.edges[index].visible) edges_->set(index, pointsOf(line));
    }
  }

  const Problem& problem_;
  const Placement& placement_;
  Routes& routes_;
  Cancellation& cancellation_;
  Obstacles obstacles_;
  std::optional<SegmentIndex> edges_;  // made for the first search
  int index_ = 0;                      // of the edge in hand
  std::vector<Waypoint> line_;         // what shows of its present route
};

}  // namespace

void routeFree(const Problem& problem, const Placement& placement, Routes& routes,
               Cancellation& cancellation) {
  const Routing routing = problem.settings.routing;
  const bool avoids =
      routing == Routing::Spline || routing == Routing::Curved || routing == Routing::Polyline;
  std::optional<FreeRouter> router;
  for (int edge = 0; edge < sizeOf(problem.edges); ++edge) {
    const Route& route = routes.ofEdge[edge];
    cancellation.count();
    if (route.count > 0 && (route.clear || !avoids)) continue;
    if (!router) router.emplace(problem, placement, routes, cancellation);
    router->route(edge, avoids || routing == Routing::Ortho || problem.edges[edge].isLoop());
  }
}

}  // namespace sugi::layout
