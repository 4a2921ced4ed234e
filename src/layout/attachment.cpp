#include "layout/attachment.hpp"

namespace sugi::layout {
namespace {

// A cell lies on a side of its node if no more than margins and borders are between them.
constexpr double kPortInset = 13;

Point pointOn(const Box& box, Point direction) {
  return centre(box) + Point{direction.x * width(box) / 2, direction.y * height(box) / 2};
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

Attachment attachmentOf(const Problem& problem, const End& end, std::initializer_list<Point> liking) {
  const Point asked = directionOf(end.compass);
  const bool square = asked != Point{};
  if (!end.port && !square) return {};
  const Node& node = problem.nodes[end.node];
  const Box whole = boxAround({}, node.size);
  if (square) {
    const Point onBox = pointOn(end.port.value_or(whole), asked);
    return {true, true, end.port ? onBox : exitPoint(problem, node, {}, onBox).value_or(onBox), asked};
  }
  const Box port = end.port.value_or(whole);
  if (end.clip && end.compass == Compass::Any) {
    for (const Point side : liking) {
      if (dot(pointOn(node.table.value_or(whole), side) - pointOn(port, side), side) <= kPortInset) {
        return {true, side != *liking.begin(), pointOn(port, side), side};
      }
    }
  }
  return {true, false, centre(port), {}};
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
  if (dot(step, step) < 1e-12 || node.size.width <= 0 || node.size.height <= 0) return inside;
  switch (node.outline) {
    case Outline::Ellipse: return exitOfEllipse(node.size, inside, step);
    case Outline::Polygon:
      return exitOfPolygon(problem.corners.data() + node.firstCorner, node.cornerCount, inside, step);
    default: return exitPoint(boxAround({}, node.size), inside, toward);
  }
}

}  // namespace sugi::layout
