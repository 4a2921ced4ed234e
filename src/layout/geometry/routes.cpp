#include "layout/geometry/routes.hpp"

#include "layout/geometry/terminal.hpp"

namespace sugi::layout {
namespace {

// Takes the points inside a cluster, or a node, off the end of a line.
void clipEnd(const Problem& problem, const Placement& placement, const Routes& routes, int edge,
             EdgeEnd which, std::vector<Waypoint>& line) {
  const auto point = [&](int from) -> Point& {
    return line[which == kFirst ? from : sizeOf(line) - 1 - from].at;
  };
  const auto dropEnd = [&] { line.erase(which == kFirst ? line.begin() : line.end() - 1); };
  if (const int cluster = placement.clusterAt(problem.edges[edge], which); cluster != kNone) {
    const Box& box = placement.clusters[cluster].box;
    while (line.size() > 2 && contains(box, point(1))) dropEnd();
    if (contains(box, point(0))) point(0) = exitPoint(box, point(0), point(1));
    return;
  }
  const End& end = problem.edges[edge].end(which);
  const Node& node = problem.nodes[end.node];
  const Point middle = placement.nodes[end.node];
  const Clip clip = routes.ofEdge[edge].clips[which];
  if (clip == Clip::None) return;
  if (clip == Clip::AtPort && end.port) {
    point(0) = exitPoint(moved(*end.port, middle), point(0), point(1));
    return;
  }
  std::optional<Point> exit = exitPoint(problem, node, point(0) - middle, point(1) - middle);
  if (!exit && routes.orthogonal)
    exit = exitPoint(boxAround({}, node.size), point(0) - middle, point(1) - middle);
  if (!exit) exit = exitPoint(problem, node, {}, point(1) - middle);
  point(0) = middle + exit.value_or(Point{});
}

}  // namespace

void visibleLine(const Problem& problem, const Placement& placement, const Routes& routes, int edge,
                 std::vector<Waypoint>& line) {
  line.assign(routes.lineOf(edge).begin(), routes.lineOf(edge).end());
  if (line.empty()) return;
  for (const EdgeEnd which : {kFirst, kLast}) clipEnd(problem, placement, routes, edge, which, line);
}

std::vector<Point> pointsOf(std::span<const Waypoint> line) {
  std::vector<Point> points;
  points.reserve(line.size());
  for (const Waypoint& point : line) points.push_back(point.at);
  return points;
}

LegLimit::LegLimit(Point before, Point apex, Point after)
    : apex_(apex),
      back_(unit(before - apex)),
      on_(unit(after - apex)),
      straight_(std::abs(cross(back_, on_)) < 1e-9) {
  const double scale = straight_ ? 0 : 1 / cross(back_, on_);
  back_ = back_ * scale;
  on_ = on_ * scale;
}

}  // namespace sugi::layout
