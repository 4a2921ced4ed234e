#include "layout/route/ortho/ortho_routes.hpp"

namespace sugi::layout::ortho {
namespace {

constexpr double kCornerRoom = 5;       // kept free at each end of a flat side
constexpr double kRoundShare = 0.18;    // of a side that is not flat, likewise
constexpr double kLargestJunction = 8;  // lines meet in the centre of such a node
constexpr double kBareStub = 10;
constexpr double kArrowShaft = 6;

Box pointBox(Point point) { return spanned(point, point); }

// Boxes with few corners cut off, such as notes and folders, are as good as boxes.
bool isFlatSided(const Node& node, const Problem& problem) {
  if (node.outline != Outline::Polygon) return node.outline == Outline::Box;
  double twiceArea = 0;
  for (int i = 0; i < node.cornerCount; ++i) {
    twiceArea += cross(problem.corners[node.firstCorner + i],
                       problem.corners[node.firstCorner + (i + 1) % node.cornerCount]);
  }
  return std::abs(twiceArea) / 2 > 0.9 * node.size.width * node.size.height;
}

Box windowIn(const Box& target, bool flatSided) {
  const auto inner = [&](Axis axis) {
    const Interval side = extent(target, axis);
    return side.widened(flatSided ? -std::min(kCornerRoom, side.size() / 4) : -side.size() * kRoundShare);
  };
  return boxAt(kX, inner(kX), inner(kY));
}

// `tip` is that of the guide, and `degree` counts the ends at the node.
OrthoEnd endOf(const OrthoRoutes& all, const Edge& edge, EdgeEnd which, Point tip, int degree) {
  const End& own = edge.end(which);
  const Node& node = all.problem.nodes[own.node];
  OrthoEnd end{terminalOf(all.problem, all.placement, edge, which), {}};
  end.stub = std::max(kBareStub, own.arrow + kArrowShaft);
  end.flatSided = end.cluster != kNone || own.port || isFlatSided(node, all.problem);
  if (end.cluster == kNone) {
    end.body = united(end.body, grown(pointBox(centre(end.body)), kThinnestBody / 2));
    if (!own.port) end.target = end.body;
  }
  end.window = windowIn(end.target, end.flatSided);
  if (end.cluster != kNone) return end;
  if (isFree(own)) {
    const Point middle = centre(end.body);
    if (node.outline == Outline::Polygon && node.cornerCount >= 3)  // it may not fill its box
      end.window = windowIn(
          moved(spanned(std::span(all.problem.corners).subspan(node.firstCorner, node.cornerCount)), middle),
          end.flatSided);
    end.atCorners = degree <= 4 && own.shared == kNone && isDiamond(all.problem, node);
    if (end.atCorners || std::max(node.size.width, node.size.height) <= kLargestJunction)
      end.window = pointBox(middle);
    const Box far = all.placement.boxOf(all.problem, edge.end(opposite(which)).node);
    if (const auto facing = facingSide(end.body, far, all.placement.flow); facing && edge.constraint) {
      const bool hangsOnBar = edge.end(opposite(which)).shared != kNone;
      for (const Side side : kSides)
        end.open[side] = hangsOnBar ? side == *facing : side != opposite(*facing);
    }
  }
  if (end.compass == Point{} && own.clip && own.shared != kNone && !own.port) {
    // The ends have one tip, so they all choose the middle of the same side.
    const Point off = tip - centre(end.body);
    const Axis axis = std::abs(off.x) * height(end.body) > std::abs(off.y) * width(end.body) ? kX : kY;
    end.compass = outwardOf(towards(axis, coordinate(off, axis) > 0));
    for (const Side side : kSides) end.open[side] = outwardOf(side) == end.compass;
  }
  const bool diagonal = end.compass.x != 0 && end.compass.y != 0;
  if (end.compass != Point{} || !own.clip)
    end.window = pointBox(diagonal && !end.flatSided ? tip : pointOn(end.target, end.compass));
  return end;
}

}  // namespace

int OrthoRoute::carrierOf(const Box& label) const {
  int best = 0;
  double least = kFar;
  for (int i = 0; i < segmentCount(); ++i) {
    const Interval across = extent(label, other(runOf(i)));
    const double middle = extent(label, runOf(i)).middle();
    const double gap = std::max(across.low - levelOf(i), levelOf(i) - across.high);
    const double misfit = std::abs(gap - kLabelGap) + std::abs(spanOf(i).nearest(middle) - middle);
    if (misfit < least) {
      least = misfit;
      best = i;
    }
  }
  return best;
}

void extend(std::vector<Point>& corners, Point next) {
  while (corners.size() >= 2) {
    const Point before = corners[corners.size() - 2];
    const Point last = corners.back();
    if (!(before.x == last.x && last.x == next.x) && !(before.y == last.y && last.y == next.y)) break;
    corners.pop_back();
  }
  if (corners.empty() || corners.back() != next) corners.push_back(next);
}

void dropNeedlessCorners(OrthoRoute& route) {
  bool needless = false;
  for (int i = 1; i + 1 < route.segmentCount(); ++i) needless |= route.corners[i] == route.corners[i + 1];
  if (!needless) return;
  std::vector<Point> kept;
  for (const Point corner : route.corners) extend(kept, corner);
  if (route.suits(kept)) route.corners = std::move(kept);
}

OrthoRoutes::OrthoRoutes(const Problem& asked, const Placement& placed, const Routes& guides,
                         Cancellation& stop)
    : problem(asked),
      placement(placed),
      cancellation(stop),
      obstacles(asked, placed, stop),
      bands(obstacles),
      routes(asked.edges.size()),
      labels(asked.edges.size()) {
  std::vector<int> degrees(asked.nodes.size(), 0);
  for (const Edge& edge : asked.edges) {
    for (const EdgeEnd which : {kFirst, kLast}) degrees[edge.end(which).node] += edge.visible ? 1 : 0;
  }
  std::vector<Waypoint> guide;
  for (int e = 0; e < count(); ++e) {
    visibleLine(problem, placement, guides, e, guide);
    routes[e].tail =
        endOf(*this, problem.edges[e], kFirst, guide.front().at, degrees[problem.edges[e].tail.node]);
    routes[e].head =
        endOf(*this, problem.edges[e], kLast, guide.back().at, degrees[problem.edges[e].head.node]);
    labels[e] = placed.labels[e].value_or(guide[guide.size() / 2].at);
  }
}

bool OrthoRoutes::areSiblings(int a, int b) const {
  const auto share = [&](EdgeEnd which) {
    const End& first = problem.edges[a].end(which);
    const End& second = problem.edges[b].end(which);
    return first.shared != kNone && first.shared == second.shared && first.node == second.node;
  };
  return share(kFirst) || share(kLast);
}

bool OrthoRoutes::isClear(int e, const Box& segment) {
  const auto isInTheWay = [&](const Box& solid, int) { return overlap(solid, segment); };
  const auto trespasses = [&](const Box&, int cluster) {
    return placement.isForeign(problem.edges[e], cluster);
  };
  return (bands.hold(segment) || !obstacles.solids.any(segment, isInTheWay)) &&
         !obstacles.borders.any(segment, trespasses);
}

std::optional<Side> facingSide(const Box& from, const Box& to, Axis axis) {
  if (extent(from, axis).within(extent(to, axis)).size() >= 0) return std::nullopt;
  return towards(axis, extent(to, axis).low > extent(from, axis).low);
}

}  // namespace sugi::layout::ortho
