// Where and how an edge meets its node.
#pragma once

#include "base/bounds.hpp"
#include "layout/geometry/placement.hpp"

namespace sugi::layout {

// An edge that leaves its port sideways or backwards runs round its node this far out, beyond its arrowhead.
constexpr double kTurningRoom = 11;

// As a step of one in x and y; none for a compass that names no side.
constexpr std::array<Point, 10> kCompassSteps{
    {{0, 0}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, 0}}};
constexpr Point directionOf(Compass compass) { return kCompassSteps[static_cast<int>(compass)]; }

// Without a port or a compass point.
constexpr bool isPlain(const End& end) { return !end.port && end.compass == Compass::Any; }

// Layout may put such an end anywhere on the node's outline.
constexpr bool isFree(const End& end) { return isPlain(end) && end.clip; }

// Where one end of an edge may attach.
struct Terminal {
  Box body;                    // the node, or the cluster at which the end stops
  Box target;                  // its port, or the body
  std::array<bool, 4> open{};  // the sides of the body through which it may leave
  bool buried = false;         // the port lies on no side, and those nearest to it are open
  Point compass;               // the direction that the author asked for, if any
  int cluster = kNone;         // that the body is
};

Terminal terminalOf(const Problem& problem, const Placement& placement, const Edge& edge, EdgeEnd which);

// The point of a box's border that lies in a compass direction.
constexpr Point pointOn(const Box& box, Point direction) {
  return centre(box) + Point{direction.x * width(box) / 2, direction.y * height(box) / 2};
}

// Where an end does attach, once a side is chosen.
struct Attachment {
  bool fixed = false;   // at one point; otherwise anywhere on the outline
  bool square = false;  // the edge must leave in the direction `outward`
  Point at;             // from the node's centre
  Point outward;        // each coordinate -1, 0 or 1; zero inside the node

  // Whether an edge that goes on up or down must first get round the node.
  [[nodiscard]] bool turns(Vertical away) const { return outward.x != 0 || outward.y == -signOf(away); }
};

// Where a port leaves the side open, the first of `liking` that the port lies on is taken.
Attachment attachmentOf(const Problem& problem, const End& end, std::initializer_list<Side> liking);

bool isDiamond(const Problem& problem, const Node& node);

// How far right of the node's centre the edge will leave, as far as is known before placement.
double portOffset(const Node& node, const End& end);

// That offset as a share of the node's width, strictly between -0.5 and 0.5.
constexpr double portShare(double offset, double width) {
  return std::clamp(offset / (width + 1), -0.49, 0.49);
}

// The last point at which the ray from `inside` through `toward` leaves the outline. Both are from the
// centre. Gives nothing if the ray misses.
std::optional<Point> exitPoint(const Problem& problem, const Node& node, Point inside, Point toward);
Point exitPoint(const Box& box, Point inside, Point toward);

}  // namespace sugi::layout
