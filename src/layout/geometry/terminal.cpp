#include "layout/geometry/terminal.hpp"

namespace sugi::layout {
namespace {

// A cell lies on a side of its node if no more than margins and borders are between them.
constexpr double kPortInset = 13;

constexpr double kPointSize = 1e-6;  // a smaller node has no outline to divide by

// Relative to the node's centre.
Terminal terminalAt(const Node& node, const End& end) {
  const Box whole = boxAround({}, node.size);
  Terminal terminal{whole, end.port.value_or(whole), {}, false, directionOf(end.compass), kNone};
  const Box table = end.port ? node.table.value_or(whole) : whole;
  const auto depth = [&](Side side) {
    return (borderOf(table, side) - borderOf(terminal.target, side)) * signOf(side);
  };
  const double least = std::min({depth(kEast), depth(kSouth), depth(kWest), depth(kNorth)});
  terminal.buried = least > kPortInset;
  for (const Side side : kSides) {
    terminal.open[side] = terminal.compass != Point{}
                              ? dot(terminal.compass, outwardOf(side)) > 0
                              : depth(side) <= kPortInset + (terminal.buried ? least : 0);
  }
  return terminal;
}

std::optional<Point> exitOfEllipse(Size size, Point inside, Point step) {
  const Point from{inside.x * 2 / size.width, inside.y * 2 / size.height};
  const Point along{step.x * 2 / size.width, step.y * 2 / size.height};
  const double middle = dot(from, along);
  const double discriminant = middle * middle - dot(along, along) * (dot(from, from) - 1);
  if (discriminant < 0) return std::nullopt;
  return inside + step * ((std::sqrt(discriminant) - middle) / dot(along, along));
}

std::optional<Point> exitOfPolygon(const Point* corners, int count, Point inside, Point step) {
  double farthest = -1;
  for (int at = 0, before = count - 1; at < count; before = at++) {
    const Point side = corners[at] - corners[before];
    const double turn = cross(step, side);
    if (std::abs(turn) < 1e-12) continue;
    const double share = cross(corners[before] - inside, step) / turn;
    if (share > -1e-9 && share < 1 + 1e-9)
      farthest = std::max(farthest, cross(corners[before] - inside, side) / turn);
  }
  if (farthest < 0) return std::nullopt;
  return inside + step * farthest;
}

}  // namespace

Terminal terminalOf(const Problem& problem, const Placement& placement, const Edge& edge, EdgeEnd which) {
  if (const int cluster = placement.clusterAt(edge, which); cluster != kNone) {
    const Box& box = placement.clusters[cluster].box;
    return {box, box, {true, true, true, true}, false, {}, cluster};
  }
  const End& end = edge.end(which);
  Terminal terminal = terminalAt(problem.nodes[end.node], end);
  for (Box* box : {&terminal.body, &terminal.target}) *box = moved(*box, placement.nodes[end.node]);
  return terminal;
}

Attachment attachmentOf(const Problem& problem, const End& end, std::initializer_list<Side> liking) {
  if (!end.port && directionOf(end.compass) == Point{}) return {};
  const Node& node = problem.nodes[end.node];
  const Terminal terminal = terminalAt(node, end);
  if (terminal.compass != Point{}) {
    const Point onBox = pointOn(terminal.target, terminal.compass);
    return {true, true, end.port ? onBox : exitPoint(problem, node, {}, onBox).value_or(onBox),
            terminal.compass};
  }
  for (const Side side : liking) {
    if (terminal.open[side] && !terminal.buried && end.clip && end.compass == Compass::Any)
      return {true, side != *liking.begin(), pointOn(terminal.target, outwardOf(side)), outwardOf(side)};
  }
  return {true, false, centre(terminal.target), {}};
}

bool isDiamond(const Problem& problem, const Node& node) {
  const auto corners = std::span(problem.corners).subspan(node.firstCorner, node.cornerCount);
  const auto isOnAxis = [](Point corner) { return std::min(std::abs(corner.x), std::abs(corner.y)) < 1; };
  return node.outline == Outline::Polygon && corners.size() == 4 &&
         std::all_of(corners.begin(), corners.end(), isOnAxis);
}

double portOffset(const Node& node, const End& end) {
  if (isPlain(end)) return 0;
  return pointOn(end.port.value_or(boxAround({}, node.size)), directionOf(end.compass)).x;
}

Point exitPoint(const Box& box, Point inside, Point toward) {
  const Point step = toward - inside;
  double share = kFar;
  if (step.x != 0) share = ((step.x > 0 ? box.right : box.left) - inside.x) / step.x;
  if (step.y != 0) share = std::min(share, ((step.y > 0 ? box.bottom : box.top) - inside.y) / step.y);
  return share == kFar ? inside : inside + step * share;
}

std::optional<Point> exitPoint(const Problem& problem, const Node& node, Point inside, Point toward) {
  const Point step = toward - inside;
  if (dot(step, step) < 1e-12 || std::min(node.size.width, node.size.height) < kPointSize) return inside;
  switch (node.outline) {
    case Outline::Ellipse: return exitOfEllipse(node.size, inside, step);
    case Outline::Polygon:
      return exitOfPolygon(problem.corners.data() + node.firstCorner, node.cornerCount, inside, step);
    default: return exitPoint(boxAround({}, node.size), inside, toward);
  }
}

}  // namespace sugi::layout
