#include "layout/route/ortho/steps.hpp"

#include <tuple>

#include "layout/support/sequences.hpp"
#include "layout/support/tracks.hpp"

namespace sugi::layout::ortho {
namespace {

constexpr double kFirstStub = 1.5;       // nudging lengthens it
constexpr double kShortestStride = 1.5;  // along the guide
constexpr double kBandReach = 60;        // how far a step moves to lie in an empty band
constexpr double kLoopScale = 12;        // about half the height of a loop
constexpr int kMostMisses = 5;           // strides of doubling length that are skipped before giving up
constexpr int kMostFaults = 8;           // after which a guide is no longer followed

// The open side through which a point outside the body is best reached.
Side sideTowards(const OrthoEnd& terminal, Point point) {
  Side best = kSouth;
  double most = -kFar;
  for (const Side side : kSides) {
    const double beyond = (coordinate(point, axisOf(side)) - borderOf(terminal.body, side)) * signOf(side);
    if (terminal.open[side] && beyond > most) {
      most = beyond;
      best = side;
    }
  }
  return best;
}

// The first point of a guide that is well outside a box.
Point exitFrom(const Box& box, const Walk& guide, bool fromHead) {
  for (double walked = 4;; walked *= 1.5) {
    const double step = std::min(walked, guide.total() / 2);
    const Point point = guide.after(fromHead ? guide.total() - step : step).at;
    if (step < walked || distanceTo(box, point) > 3) return point;
  }
}

class Tracer {
 public:
  Tracer(OrthoRoutes& all, int e) : all_(all), e_(e), route_(all.routes[e]) {}

  void trace(const Walk& guide) {
    chooseSide(route_.tail, route_.head, guide, false);
    chooseSide(route_.head, route_.tail, guide, true);
    const auto [start, finish] = endsOf(guide);
    // Loops on one side of a node nest, the wider outside.
    const double stub = kFirstStub + (all_.isLoop(e_) ? kHair * std::min(guide.total(), 300.0) : 0);
    const auto stubOf = [&](Point end, Side side) { return end + outwardOf(side) * stub; };
    const Point firstStub = stubOf(start, route_.tail.side);
    const Point lastStub = stubOf(finish, route_.head.side);
    route_.faulty = !isClear(start, firstStub) || !isClear(finish, lastStub);
    route_.corners = {start, firstStub};
    follow(guide, lastStub);
    extend(route_.corners, finish);
    if (!route_.suits(route_.corners)) joinBlindly(start, firstStub, lastStub, finish);
    if (all_.isLoop(e_)) return;
    removeJogs();
    leanEnd(0);
    leanEnd(route_.segmentCount() - 1);
    for (int i = 1; i + 1 < route_.segmentCount(); ++i) moveIntoBand(i);
  }

  // A plain loop keeps the shape that its guide has, and with it the room of its own label and of those
  // inside it.
  void copyLoop(std::span<const Waypoint> guide) {
    const Point first = guide[guide.size() / 2 - 1].at;
    const Point last = guide[guide.size() / 2].at;
    const Side side = route_.tail.side = route_.head.side =
        sideTowards(route_.tail, between(first, last, 0.5));
    const Axis axis = axisOf(side);
    const double border = route_.tail.border();
    const double far = coordinate(first, axis);
    // The wider of two loops starts further out, and turns aside first.
    const auto squashed = [](double length) { return length / (std::abs(length) + kLoopScale); };
    const double parting = border + signOf(side) * (route_.head.stub - squashed(std::abs(far - border)));
    const auto half = [&](Point corner) {
      const Interval range = route_.tail.range();
      const double start =
          range.middle() + squashed(coordinate(corner, other(axis)) - range.middle()) * range.size() / 2;
      const double wide = guide.size() > 4 ? coordinate(corner, other(axis)) : start;
      return std::array{pointAt(axis, border, start), pointAt(axis, parting, start),
                        pointAt(axis, parting, wide), pointAt(axis, far, wide)};
    };
    for (const Point corner : half(first)) extend(route_.corners, corner);
    const auto back = half(last);
    for (auto corner = back.rbegin(); corner != back.rend(); ++corner) extend(route_.corners, *corner);
    // The guide may have gone round a node, and have no such room.
    const auto isBlocked = [&](Point a, Point b) { return !all_.isClear(e_, spanned(a, b)); };
    if (!route_.suits(route_.corners) ||
        std::adjacent_find(route_.corners.begin(), route_.corners.end(), isBlocked) != route_.corners.end())
      return trace(Walk(pointsOf(guide)));
    route_.nested = true;
    route_.labelled = !isEmpty(all_.problem.edges[e_].label);
  }

  void moveBar(EdgeEnd which, double level) { slide(barOf(route_, which), barOf(route_, which), level); }

 private:
  bool isClear(Point a, Point b) { return all_.isClear(e_, spanned(a, b)) && !entersOwnEnd(a, b); }

  [[nodiscard]] bool entersOwnEnd(Point a, Point b) const {
    return overlap(route_.tail.body, spanned(a, b)) || overlap(route_.head.body, spanned(a, b));
  }

  void chooseSide(OrthoEnd& terminal, const OrthoEnd& far, const Walk& guide, bool isHead) const {
    const std::optional<Side> facing = facingSide(terminal.body, far.body, all_.placement.flow);
    if (facing && terminal.open[*facing] && terminal.cluster == kNone) {
      terminal.side = *facing;
    } else {
      const bool plainLoop = all_.isLoop(e_) && far.open == terminal.open;
      terminal.side = sideTowards(
          terminal, plainLoop ? guide.after(guide.total() / 2).at : exitFrom(terminal.body, guide, isHead));
    }
  }

  [[nodiscard]] std::pair<Point, Point> endsOf(const Walk& guide) const {
    const auto onBorder = [](const OrthoEnd& terminal, Point tip, double shift) {
      const Axis axis = axisOf(terminal.side);
      // Tips beyond the window keep their order inside it.
      const double off = coordinate(tip, other(axis)) + shift - extent(terminal.target, other(axis)).middle();
      const double share = off / (extent(terminal.body, other(axis)).size() + 2 * std::abs(shift));
      return pointAt(axis, terminal.border(),
                     terminal.range().nearest(terminal.range().middle() + share * terminal.range().size()));
    };
    const Point from = guide.after(0).at;
    const Point to = guide.after(guide.total()).at;
    const double apart = all_.isLoop(e_) && distance(from, to) < 1 ? 1 : 0;
    return {onBorder(route_.tail, from, -apart), onBorder(route_.head, to, apart)};
  }

  // Goes to a point with one bend, if either way round is clear.
  bool link(Point to) {
    const Point from = route_.corners.back();
    for (const Axis first : {all_.placement.flow, other(all_.placement.flow)}) {
      const Point bend = pointAt(first, coordinate(to, first), coordinate(from, other(first)));
      if (isClear(from, bend) && isClear(bend, to)) {
        extend(route_.corners, bend);
        extend(route_.corners, to);
        return true;
      }
    }
    return false;
  }

  void force(Point to) {
    route_.faulty = true;
    extend(route_.corners, {route_.corners.back().x, to.y});
    extend(route_.corners, to);
  }

  // Links to a point of the stretch that is about as far on as any in sight, and says which.
  std::optional<double> advance(const Walk& guide, Interval stretch) {
    for (double stride = stretch.size() * 0.7; stride >= kShortestStride; stride /= 2) {
      if (link(guide.after(stretch.low + stride).at)) return stretch.low + stride;
    }
    return std::nullopt;
  }

  void follow(const Walk& guide, Point goal) {
    Interval stretch{0, guide.total()};
    int faults = 0;
    for (int misses = 0; !link(goal);) {
      if (stretch.size() < kShortestStride || faults == kMostFaults) return force(goal);
      if (const std::optional<double> reached = advance(guide, stretch)) {
        stretch.low = *reached;
        misses = 0;
        continue;
      }
      // The guide cuts the corner of a box here.
      stretch.low = std::min(stretch.high, stretch.low + kShortestStride * (1 << misses));
      if (++misses > kMostMisses) {
        force(guide.after(stretch.low).at);
        misses = 0;
        ++faults;
      }
    }
  }

  // Keeps the segments in turn, even if some have no length.
  void joinBlindly(Point start, Point firstStub, Point lastStub, Point finish) {
    const Axis axis = axisOf(route_.tail.side);
    const Point bend = pointAt(axis, coordinate(firstStub, axis), coordinate(lastStub, other(axis)));
    route_.corners = {start, firstStub, bend, lastStub};
    if (axisOf(route_.head.side) == axis) route_.corners.push_back(lastStub);
    route_.corners.push_back(finish);
    route_.faulty = true;
  }

  [[nodiscard]] bool mayLieAt(int i, double level) const {
    const int last = route_.segmentCount() - 1;
    const auto isOutside = [&](const OrthoEnd& end) { return (level - end.border()) * signOf(end.side) > 0; };
    return (i != 0 || route_.tail.range().holds(level)) && (i != last || route_.head.range().holds(level)) &&
           (i != 1 || isOutside(route_.tail)) && (i != last - 1 || isOutside(route_.head));
  }

  // Moves segment `first`, and `last` if that is another, unless they would meet something.
  bool slide(int first, int last, double level) {
    if (!mayLieAt(first, level) || !mayLieAt(last, level)) return false;
    const int from = std::max(first - 1, 0);
    const int to = std::min(last + 1, route_.segmentCount() - 1);
    const std::array<double, 2> before{route_.levelOf(first), route_.levelOf(last)};
    route_.setLevel(first, level);
    route_.setLevel(last, level);
    bool fine = true;
    for (int i = from; fine && i <= to; ++i) fine = isClear(route_.corners[i], route_.corners[i + 1]);
    if (!fine) {
      route_.setLevel(first, before[0]);
      route_.setLevel(last, before[1]);
    }
    return fine;
  }

  void removeJogs() {
    for (int i = 0; i + 2 < route_.segmentCount();) {
      const bool whole = route_.segmentCount() == 3;
      const int count = route_.segmentCount();
      if ((whole && slide(0, 2, route_.tail.range().within(route_.head.range()).middle())) ||
          slide(i, i + 2, route_.levelOf(i)) || slide(i, i + 2, route_.levelOf(i + 2))) {
        dropNeedlessCorners(route_);
      }
      i = route_.segmentCount() < count ? std::max(i - 3, 0) : i + 1;
    }
  }

  // Puts an end that turns off at the margin of its side, so that it need not cross those that go on.
  void leanEnd(int i) {
    if (route_.segmentCount() < 3) return;
    const Interval range = (i == 0 ? route_.tail : route_.head).range();
    const double next = route_.levelOf(i == 0 ? 2 : i - 2);
    const double margin = range.nearest(next);
    if (!range.holds(next)) slide(i, i, margin + (route_.levelOf(i) - margin) * kHair);
  }

  void moveIntoBand(int i) {
    const Interval neighbours = route_.neighboursOf(i);
    if (route_.runOf(i) == all_.placement.flow || !neighbours.holds(route_.levelOf(i))) return;
    const Interval nearby =
        Interval{route_.levelOf(i), route_.levelOf(i)}.widened(kBandReach).within(neighbours);
    const int band = all_.bands.widestIn(all_.placement.flow, nearby);
    if (band != kNone) slide(i, i, all_.bands.along(all_.placement.flow)[band].within(neighbours).middle());
  }

  OrthoRoutes& all_;
  int e_;
  OrthoRoute& route_;
};

// Gives the segments that share a band a track each, in the order in which they cross least.
void orderTracks(OrthoRoutes& all) {
  struct Step : Bus {
    OrthoRoute* route;
    int segment;
  };
  const Axis flow = all.placement.flow;
  std::vector<std::vector<Step>> stepsOf(all.bands.along(flow).size());
  const auto roomOf = [&](int band) { return all.bands.along(flow)[band].widened(-kThinnestBody); };
  for (OrthoRoute& route : all.routes) {
    for (int i = route.runOf(1) == flow ? 2 : 1; i + 1 < route.segmentCount(); i += 2) {
      const double level = route.levelOf(i);
      const int band = all.bands.widestIn(flow, {level, level});
      const Interval neighbours = route.neighboursOf(i);
      if (band == kNone || roomOf(band).size() <= 0 || roomOf(band).holds(neighbours.low) ||
          roomOf(band).holds(neighbours.high))
        continue;
      Step& step = stepsOf[band].emplace_back(Step{{}, &route, i});
      for (const Point beyond : {route.corners[i - 1], route.corners[i + 2]})
        (coordinate(beyond, flow) < level ? step.uppers : step.lowers)
            .push_back(coordinate(beyond, other(flow)));
      step.measure();
    }
  }
  for (int band = 0; band < sizeOf(stepsOf); ++band) {
    std::vector<Bus*> sorted;
    for (Step& step : stepsOf[band]) sorted.push_back(&step);
    sortBuses(sorted);
    for (int track = 0; track < sizeOf(sorted); ++track) sorted[track]->track = track;
    const double pitch = roomOf(band).size() / (sizeOf(sorted) + 1);
    for (const Step& step : stepsOf[band])
      step.route->setLevel(step.segment, roomOf(band).low + pitch * (step.track + 1));
  }
}

}  // namespace

void joinBars(OrthoRoutes& all) {
  for (const EdgeEnd which : {kFirst, kLast}) {
    std::vector<int> edges = numbersBelow(all.count());
    std::erase_if(edges, [&](int e) {
      return all.problem.edges[e].end(which).shared == kNone || all.routes[e].segmentCount() < 3 ||
             all.routes[e].faulty || all.isLoop(e);
    });
    const auto familyOf = [&](int e) {
      const End& end = all.problem.edges[e].end(which);
      return std::tuple{end.node, end.shared, all.routes[e].end(which).side};
    };
    const auto levelOf = [&](int e) { return all.routes[e].levelOf(barOf(all.routes[e], which)); };
    sortBy(edges, [&](int e) {
      return std::pair{familyOf(e), levelOf(e) * signOf(all.routes[e].end(which).side)};
    });
    forEachRun(edges, familyOf, [&](std::span<const int> family) {
      for (const int e : family.subspan(1)) {
        const int bar = barOf(all.routes[e], which);
        if (!all.hasLabel(e) || all.routes[e].carrierOf(all.labelOf(e)) != bar)
          Tracer(all, e).moveBar(which, levelOf(family.front()));
      }
    });
  }
}

void traceGuides(OrthoRoutes& all, const Routes& guides) {
  std::vector<int> loops(all.problem.nodes.size(), 0);
  std::vector<bool> labelled(loops.size(), false);
  for (const Edge& edge : all.problem.edges) {
    loops[edge.tail.node] += edge.isLoop() ? 1 : 0;
    if (edge.isLoop() && !isEmpty(edge.label)) labelled[edge.tail.node] = true;
  }
  std::vector<Waypoint> guide;
  for (int e = 0; e < all.count(); ++e) {
    const Edge& edge = all.problem.edges[e];
    const OrthoRoute& route = all.routes[e];
    visibleLine(all.problem, all.placement, guides, e, guide);
    const bool nests = edge.isLoop() && edge.visible && loops[edge.tail.node] > 1 &&
                       labelled[edge.tail.node] && guides.ofEdge[e].sweeping;
    if (nests && !route.tail.isPinned() && !route.head.isPinned() && isFree(edge.tail) && isFree(edge.head)) {
      Tracer(all, e).copyLoop(guide);
    } else {
      Tracer(all, e).trace(Walk(pointsOf(guide)));
    }
  }
  orderTracks(all);
}

}  // namespace sugi::layout::ortho
