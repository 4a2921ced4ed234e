#include "layout/drivers/border_edges.hpp"

#include "layout/geometry/obstacles.hpp"
#include "layout/geometry/polyline.hpp"
#include "layout/geometry/terminal.hpp"

namespace sugi::layout {
namespace {

constexpr double kCrossedMargin = 28;  // an arrowhead, and some of its edge
constexpr double kBorderLoopReach = 24;
constexpr double kBorderLoopSpread = 16;  // half the distance between the ends of the innermost loop
constexpr double kOffBorder =
    0.05;  // the ends of a loop lie outside, so that routers keep it out of the cluster
constexpr double kBetweenEnds = 14;
constexpr double kBlockedCost = 1000;
constexpr double kCrowdedCost = 200;
constexpr double kOffFlowCost = 40;

// Whether an end stops at a cluster round the other.
bool surrounds(const Problem& problem, const ClusterTree& tree, const Edge& edge, EdgeEnd which) {
  const End& far = edge.end(opposite(which));
  const int cluster = edge.end(which).cluster;
  return cluster != kNone &&
         tree.holds(cluster, far.cluster != kNone ? far.cluster : problem.nodes[far.node].cluster);
}

bool loopsOnCluster(const Edge& edge) {
  return edge.tail.cluster != kNone && edge.tail.cluster == edge.head.cluster;
}

Size roomOfLoop(const Edge& edge) {
  const double reach = kBorderLoopReach + (isEmpty(edge.label) ? 0 : kLabelGap);
  return {reach + edge.label.width, reach + edge.label.height};
}

class BorderAttacher {
 public:
  BorderAttacher(Problem& problem, Placement& placement, Routes& routes, Cancellation& cancellation)
      : problem_(problem),
        placement_(placement),
        routes_(routes),
        obstacles_(problem, placement, cancellation),
        loops_(problem.clusters.size()),
        lines_(sizeOf(problem.edges), cancellation) {
    for (int index = 0; index < sizeOf(problem.edges); ++index) {
      const GivenEdge* given = problem.givenCurveOf(index);
      if (given == nullptr) continue;
      std::vector<Point> line = given->curve;
      line.insert(line.begin(), given->tailTip);
      line.push_back(given->headTip);
      lines_.set(index, line);
    }
  }

  // Each loop encloses those before it, with their labels.
  void addLoop(int index) {
    Edge& edge = problem_.edges[index];
    const PlacedCluster placed = placement_.clusters[edge.tail.cluster];
    const Side side = placed.sideOfLoops();
    const Axis out = axisOf(side);
    const auto outwards = [&](Size size) { return out == kX ? size.width : size.height; };
    Nest& nest = loops_[edge.tail.cluster];
    const Interval border = extent(placed.box, other(out));
    const double spread = std::min(nest.spread, border.size() / 2 * nest.spread / (nest.spread + 4));
    const auto at = [&](double reach, double along) {
      return pointAt(out, borderOf(placed.box, side) + signOf(side) * reach, border.middle() + along);
    };
    const double reach = nest.reach + kBorderLoopReach;
    const double leg = problem_.settings.routing == Routing::Polyline ? 0 : kBorderLoopReach;
    const std::array<Waypoint, 4> line{{{at(kOffBorder, -spread)},
                                        {at(reach, -spread), leg},
                                        {at(reach, spread), leg},
                                        {at(kOffBorder, spread)}}};
    routes_.set(index, {}, line);
    if (!isEmpty(edge.label)) placement_.labels[index] = at(reach + kLabelGap + outwards(edge.label) / 2, 0);
    const Compass compass = side == kEast ? Compass::E : Compass::N;
    moveEnd(edge.tail, line.front().at, compass);
    moveEnd(edge.head, line.back().at, compass);
    nest.reach += outwards(roomOfLoop(edge));
    nest.spread =
        std::max(nest.spread, (out == kX ? edge.label.height : edge.label.width) / 2) + kBetweenEnds / 2;
  }

  // Straight across from the other end, to the side that is nearest and free; best along the flow.
  void addSpoke(int index, EdgeEnd which) {
    Edge& edge = problem_.edges[index];
    End& own = which == kFirst ? edge.tail : edge.head;
    const End& far = edge.end(opposite(which));
    const PlacedCluster placed = placement_.clusters[own.cluster];
    const Box inner =
        far.cluster != kNone ? placement_.clusters[far.cluster].box : placement_.boxOf(problem_, far.node);
    const auto isOther = [&](const Box& box, int) { return !overlap(grown(box, 1), inner); };
    std::array<Point, 2> best;
    Side chosen = kEast;
    double least = kFar;
    for (const Side side : kSides) {
      const Axis axis = axisOf(side);
      const Interval range = extent(inner, other(axis)).widened(-extent(inner, other(axis)).size() / 5);
      const double wish =
          (side == (which == kFirst ? placed.start : opposite(placed.start)) ? 0 : kOffFlowCost) -
          (dot(directionOf(far.compass), outwardOf(side)) > 0 ? kBlockedCost / 2 : 0);
      for (const double step : {0, 1, -1, 2, -2}) {
        const double level = range.nearest(range.middle() + step * kBetweenEnds);
        const Point from = pointAt(axis, borderOf(inner, side), level);
        const Point to = pointAt(axis, borderOf(placed.box, side), level);
        const Box way = grown(spanned(from + outwardOf(side) * kBetweenEnds, to), kBetweenEnds / 2);
        const auto meets = [&](const Box&, const SegmentIndex::Part& part) {
          return segmentMeets(part.from, part.to, way);
        };
        const bool blocked = obstacles_.solids.any(way, isOther) || obstacles_.titles.any(way, isOther);
        const double cost = wish + distance(from, to) + std::abs(step) * kBetweenEnds +
                            (blocked                  ? kBlockedCost
                             : lines_.any(way, meets) ? kCrowdedCost
                                                      : 0);
        if (cost >= least) continue;
        least = cost;
        best = {from, to};
        chosen = side;
      }
    }
    lines_.set(index, best);
    if (isFree(far)) {
      coordinate(best[0], axisOf(chosen)) = coordinate(centre(inner), axisOf(chosen));
      Route route;
      route.clips[opposite(which)] = Clip::AtOutline;
      routes_.set(index, route, std::array{Waypoint{best[opposite(which)]}, Waypoint{best[which]}});
    }
    constexpr std::array<Compass, 4> kInwards{Compass::W, Compass::N, Compass::E, Compass::S};
    moveEnd(own, best[1], kInwards[chosen]);
  }

 private:
  struct Nest {
    double reach = 0;
    double spread = kBorderLoopSpread;
  };

  void moveEnd(End& end, Point to, Compass compass) {
    problem_.nodes.emplace_back();
    placement_.nodes.push_back(to);
    problem_.given->nodes.push_back({to, {}});
    end = {.node = sizeOf(problem_.nodes) - 1,
           .port = {},
           .compass = compass,
           .arrow = end.arrow,
           .label = end.label};
  }

  Problem& problem_;
  Placement& placement_;
  Routes& routes_;
  Obstacles obstacles_;
  std::vector<Nest> loops_;  // for each cluster
  SegmentIndex lines_;       // given curves by their control points, and the spokes so far
};

}  // namespace

bool isBorderEdge(const Problem& problem, const ClusterTree& tree, const Edge& edge) {
  return surrounds(problem, tree, edge, kFirst) || surrounds(problem, tree, edge, kLast);
}

void makeRoomForBorderEdges(Problem& problem) {
  const ClusterTree tree(problem.clusters);
  for (const Edge& edge : problem.edges) {
    if (!isBorderEdge(problem, tree, edge)) continue;
    Cluster& cluster =
        problem.clusters[edge.end(surrounds(problem, tree, edge, kFirst) ? kFirst : kLast).cluster];
    if (loopsOnCluster(edge)) {
      const Size room = roomOfLoop(edge);
      cluster.loops = {cluster.loops.width + room.width, cluster.loops.height + room.height};
    } else {
      cluster.margin = std::max({cluster.margin, kCrossedMargin, edge.label.height + 2 * kLabelGap});
    }
  }
}

void attachBorderEdges(Problem& problem, Placement& placement, Routes& routes, Cancellation& cancellation) {
  const ClusterTree tree(problem.clusters);
  std::optional<BorderAttacher> attacher;
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    if (!isBorderEdge(problem, tree, edge)) continue;
    if (!attacher) attacher.emplace(problem, placement, routes, cancellation);
    if (loopsOnCluster(edge)) {
      attacher->addLoop(index);
    } else {
      attacher->addSpoke(index, surrounds(problem, tree, edge, kFirst) ? kFirst : kLast);
    }
  }
  for (Cluster& cluster : problem.clusters) cluster.loops = {};  // the loops themselves now take that room
}

}  // namespace sugi::layout
