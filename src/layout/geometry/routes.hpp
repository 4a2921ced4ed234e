// Where the edges run, as polylines from tail to head. Every router answers in this form.
#pragma once

#include "layout/geometry/placement.hpp"

namespace sugi::layout {

struct Waypoint {
  Point at;
  double leg = 0;  // how far from a bend its curve may start; 0 leaves it sharp
};

// A route may start inside its node, or its port if it has one. It then shows from where it leaves that.
enum class Clip : std::uint8_t { None, AtOutline, AtPort };

struct Route {
  Both<EdgeEnd, Clip> clips{};
  bool clear = false;      // it is known to pass through no other node
  bool backwards = false;  // against the flow. Rounding follows the flow, so that neighbours stay parallel
  bool sweeping = false;   // its curves take all the room on both sides of a bend, however uneven that is
  int first = 0;           // its range of Routes::points
  int count = 0;           // none if it is missing
};

struct Routes {
  std::vector<Route> ofEdge;
  std::vector<Waypoint> points;
  bool orthogonal = false;  // all segments are horizontal or vertical
  std::vector<std::optional<Point>>
      labels;  // for each edge; empty unless the router found the labels other room

  [[nodiscard]] std::span<const Waypoint> lineOf(int edge) const {
    return std::span(points).subspan(ofEdge[edge].first, ofEdge[edge].count);
  }

  void set(int edge, Route route, std::span<const Waypoint> line) {
    route.first = sizeOf(points);
    route.count = sizeOf(line);
    ofEdge[edge] = route;
    points.insert(points.end(), line.begin(), line.end());
  }
};

// Replaces `line` by the part of a route that shows: from tip to tip, clipped at nodes, ports and clusters.
void visibleLine(const Problem& problem, const Placement& placement, const Routes& routes, int edge,
                 std::vector<Waypoint>& line);

std::vector<Point> pointsOf(std::span<const Waypoint> line);

// How long the legs of a bend may be, if its curve is to pass outside a corner. A parabola with legs of
// length t passes through apex + a back + b on where sqrt(a) + sqrt(b) = sqrt(t).
class LegLimit {
 public:
  LegLimit(Point before, Point apex, Point after);

  [[nodiscard]] double toClear(Point corner) const {
    const double a = cross(corner - apex_, on_);
    const double b = cross(back_, corner - apex_);
    return straight_ || std::min(a, b) < 0 ? kFar : a + b + 2 * std::sqrt(a * b);
  }

 private:
  Point apex_;
  Point back_;
  Point on_;
  bool straight_;
};

}  // namespace sugi::layout
