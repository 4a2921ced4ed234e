// Where and how an edge meets its node.
#pragma once

#include <algorithm>
#include <array>

#include "layout/problem.hpp"

namespace sugi::layout {

// An edge that leaves its port sideways or backwards runs round its node this far out, beyond its arrowhead.
constexpr double kTurningRoom = 11;

// As a step of one in x and y; none for a compass that names no side.
constexpr Point directionOf(Compass compass) {
  constexpr std::array<Point, 10> kDirections{
      {{0, 0}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, 0}}};
  return kDirections[static_cast<int>(compass)];
}

// Without a port or a compass point.
constexpr bool isPlain(const End& end) { return !end.port && end.compass == Compass::Any; }

// Layout may put such an end anywhere on the node's outline.
constexpr bool isFree(const End& end) { return isPlain(end) && end.clip; }

struct Attachment {
  bool fixed = false;   // at one point; otherwise anywhere on the outline
  bool square = false;  // the edge must leave in the direction `outward`
  Point at;             // from the node's centre
  Point outward;        // each coordinate -1, 0 or 1; zero inside the node

  // Whether an edge that goes on in the direction `away` (1: down, -1: up) must first get round the node.
  [[nodiscard]] bool turns(double away) const { return outward.x != 0 || outward.y == -away; }
};

// Where a port leaves the side open, the first of `liking` that the port lies on is taken.
Attachment attachmentOf(const Problem& problem, const End& end, std::initializer_list<Point> liking);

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
