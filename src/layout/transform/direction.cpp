#include "layout/transform/direction.hpp"

#include "layout/geometry/terminal.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

Point outOfFrame(Point p, Direction direction) {
  return direction == Direction::RightToLeft ? Point{-p.y, p.x} : intoFrame(p, direction);
}

Box intoFrame(const Box& box, Direction direction) {
  return spanned(intoFrame(Point{box.left, box.top}, direction),
                 intoFrame(Point{box.right, box.bottom}, direction));
}

Compass intoFrame(Compass compass, Direction direction) {
  const Point turned = intoFrame(directionOf(compass), direction);
  if (turned == Point{}) return compass;
  return static_cast<Compass>(std::find(kCompassSteps.begin(), kCompassSteps.end(), turned) -
                              kCompassSteps.begin());
}

}  // namespace

Point intoFrame(Point p, Direction direction) {
  switch (direction) {
    case Direction::BottomToTop: return {p.x, -p.y};
    case Direction::LeftToRight: return {p.y, p.x};
    case Direction::RightToLeft: return {p.y, -p.x};
    default: return p;
  }
}

std::shared_ptr<const Problem> turnUpright(const Problem& problem, Cancellation& cancellation) {
  const Direction direction = problem.settings.direction;
  if (direction == Direction::TopToBottom) return nullptr;
  Problem turned = problem;
  const auto turnSize = [&](Size& size) {
    if (isSideways(direction)) size = {size.height, size.width};
  };
  for (Point& corner : turned.corners) corner = intoFrame(corner, direction);
  for (Cluster& cluster : turned.clusters) {
    for (Size* size : {&cluster.title, &cluster.least, &cluster.loops}) turnSize(*size);
    const Point outward = intoFrame(outwardOf(cluster.titleSide), direction);
    cluster.titleSide = towards(outward.x != 0 ? kX : kY, outward.x + outward.y > 0);
    if (direction == Direction::RightToLeft && cluster.titleAlign != Align::Centre)
      cluster.titleAlign = cluster.titleAlign == Align::Left ? Align::Right : Align::Left;
  }
  for (int cluster = 0; cluster < sizeOf(turned.clusters); ++cluster) {
    if (isSwimlane(turned, cluster)) turned.clusters[cluster].titleSide = kNorth;
  }
  for (Node& node : turned.nodes) {
    turnSize(node.size);
    turnSize(node.outerLabel);
    if (node.table) node.table = intoFrame(*node.table, direction);
  }
  for (Edge& edge : turned.edges) {
    cancellation.count();
    turnSize(edge.label);
    turnSize(edge.outerLabel);
    for (End* end : {&edge.tail, &edge.head}) {
      turnSize(end->label);
      end->compass = intoFrame(end->compass, direction);
      if (end->port) end->port = intoFrame(*end->port, direction);
    }
  }
  turned.settings.direction = Direction::TopToBottom;
  turned.settings.labelSide = isSideways(direction) ? kLeft : kRight;  // above a level edge
  turnSize(turned.settings.stretchTo);
  if (isSideways(direction) && turned.settings.aspect > 0)
    turned.settings.aspect = 1 / turned.settings.aspect;
  return std::make_shared<const Problem>(std::move(turned));
}

void turnBack(Direction direction, Placement& placement, Routes& routes, Cancellation& cancellation) {
  if (direction == Direction::TopToBottom) return;
  const auto turn = [&](Point p) {
    cancellation.count();
    return outOfFrame(p, direction);
  };
  placement.flow = isSideways(direction) ? kX : kY;
  for (Point& node : placement.nodes) node = turn(node);
  for (std::optional<Point>& label : placement.labels) {
    if (label) label = turn(*label);
  }
  for (PlacedCluster& cluster : placement.clusters) {
    const Box box = cluster.box;
    cluster.box = spanned(turn({box.left, box.top}), turn({box.right, box.bottom}));
    cluster.title = turn(cluster.title);
    cluster.start = startOf(direction);
  }
  for (Waypoint& point : routes.points) point.at = turn(point.at);
}

}  // namespace sugi::layout
