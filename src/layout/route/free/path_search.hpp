// The cheapest polyline among the obstacles and the other edges, by A* on the visibility graph (Lozano-Pérez,
// Wesley 1979). The graph is never built: a link is priced only when the search reaches it (Dellin, Srinivasa
// 2016), and whatever it runs into offers its corners as further vertices.
#pragma once

#include "layout/geometry/obstacles.hpp"
#include "layout/geometry/routes.hpp"

namespace sugi::layout::route {

constexpr double kGraze = 0.6;  // an edge may cut this deep into a box

// One way out of a node or cluster.
struct Exit {
  Point tip;
  Point escape;  // where the search starts. If that is the tip, the path may leave the body in any direction
  Clip clip;
  double cost;
};

struct PathEnd {
  Box body;
  std::vector<Exit> exits;
};

struct Path {
  std::vector<Point> points;
  Both<EdgeEnd, Exit> exits;
};

struct PathQuery {
  int edge;
  Both<EdgeEnd, PathEnd> ends;
  double trespassCost;  // for a foreign cluster or a label, in points of length
  SegmentIndex* edges;  // null in a hurry: then only nodes count, and any fair path will do
  bool tight = false;   // bends lie right at the corners, and so the path fits into the narrowest gap
};

// The best that is found within a limit on the links priced. Against a `rival`, which passes through nothing
// solid, it must be clearly better, and pass through no label and no foreign cluster either.
std::optional<Path> findPath(const Problem& problem, const Placement& placement, Obstacles& obstacles,
                             const PathQuery& query, std::span<const Point> rival = {});

}  // namespace sugi::layout::route
