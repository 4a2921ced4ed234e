// The edges as chains of horizontal and vertical segments, which the steps of the router improve in turn.
#pragma once

#include "layout/geometry/routes.hpp"
#include "layout/geometry/terminal.hpp"
#include "layout/route/ortho/bands.hpp"

namespace sugi::layout::ortho {

constexpr double kRouteGap = 8;        // wanted between parallel segments
constexpr double kHair = 0.01;         // too little to see
constexpr double kThinnestBody = 0.5;  // nodes count as at least this wide and tall

// It lies on the border of its body, abreast of its target.
struct OrthoEnd : Terminal {
  Box window;              // the part of the target that it may aim at; a point if the author fixed the end
  bool flatSided = true;   // else the end looks best in the middle of a side
  bool atCorners = false;  // of a diamond, each of which should have one edge
  double stub = 0;         // the straight run that the end needs
  Side side = kSouth;      // the one in use

  [[nodiscard]] Interval rangeOn(Side which) const { return extent(window, other(axisOf(which))); }
  [[nodiscard]] Interval range() const { return rangeOn(side); }
  [[nodiscard]] double border() const { return borderOf(body, side); }
  [[nodiscard]] bool isPinned() const { return width(window) == 0 && height(window) == 0; }
};

// Segment i joins corners i and i + 1. Segments take turns to be horizontal and vertical.
struct OrthoRoute {
  OrthoEnd tail;
  OrthoEnd head;
  std::vector<Point> corners;
  bool faulty = false;    // it runs through something
  bool labelled = false;  // its label lies beside it
  bool nested = false;    // a loop that lies in room of its own, where it stays

  [[nodiscard]] int segmentCount() const { return sizeOf(corners) - 1; }
  [[nodiscard]] Axis runOf(int i) const { return i % 2 == 0 ? axisOf(tail.side) : other(axisOf(tail.side)); }
  [[nodiscard]] Box boxOf(int i) const { return spanned(corners[i], corners[i + 1]); }
  [[nodiscard]] Interval spanOf(int i) const { return extent(boxOf(i), runOf(i)); }

  // The coordinate that is the same all along a segment.
  [[nodiscard]] double levelOf(int i) const { return coordinate(corners[i], other(runOf(i))); }

  void setLevel(int i, double level) {
    coordinate(corners[i], other(runOf(i))) = coordinate(corners[i + 1], other(runOf(i))) = level;
  }

  // Where the segments before and after an inner one lie.
  [[nodiscard]] Interval neighboursOf(int i) const {
    const Axis axis = other(runOf(i));
    return fromTo(coordinate(corners[i - 1], axis), coordinate(corners[i + 2], axis));
  }

  [[nodiscard]] const OrthoEnd& end(EdgeEnd which) const { return which == kFirst ? tail : head; }

  // Whether a line would leave and arrive through this route's sides. It may not if the ends touch.
  [[nodiscard]] bool suits(std::span<const Point> line) const {
    return line.size() >= 2 && dot(line[1] - line[0], outwardOf(tail.side)) > 0 &&
           dot(line[line.size() - 2] - line.back(), outwardOf(head.side)) > 0;
  }

  // The segment that a label lies beside.
  [[nodiscard]] int carrierOf(const Box& label) const;
};

// The inner segment next to an end, or one that the route does not have.
inline int barOf(const OrthoRoute& route, EdgeEnd which) {
  return route.segmentCount() < 3 ? route.segmentCount() : which == kFirst ? 1 : route.segmentCount() - 2;
}

// Appends a corner, and drops those that it makes needless.
void extend(std::vector<Point>& corners, Point next);

void dropNeedlessCorners(OrthoRoute& route);

struct OrthoRoutes {
  // Sets up the ends; the routes have no corners yet.
  OrthoRoutes(const Problem& asked, const Placement& placed, const Routes& guides, Cancellation& stop);

  const Problem& problem;
  const Placement& placement;
  Cancellation& cancellation;
  Obstacles obstacles;
  Bands bands;
  std::vector<OrthoRoute> routes;  // by edge
  std::vector<Point> labels;       // likewise

  [[nodiscard]] int count() const { return sizeOf(routes); }
  [[nodiscard]] bool isVisible(int e) const { return problem.edges[e].visible; }
  [[nodiscard]] bool isLoop(int e) const { return problem.edges[e].isLoop(); }
  [[nodiscard]] bool hasLabel(int e) const { return routes[e].labelled; }
  [[nodiscard]] Box labelOf(int e) const { return boxAround(labels[e], problem.edges[e].label); }

  // Whether two edges have an end in common, by samehead or sametail.
  [[nodiscard]] bool areSiblings(int a, int b) const;

  // Whether a segment of an edge keeps off all solids and foreign clusters.
  bool isClear(int e, const Box& segment);
};

// The side of the first box that faces the second, if they lie apart along the axis.
std::optional<Side> facingSide(const Box& from, const Box& to, Axis axis);

}  // namespace sugi::layout::ortho
