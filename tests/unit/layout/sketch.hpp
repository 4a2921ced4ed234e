// A problem and a placement of it made by hand, with straight routes, for the later passes to work on.
#pragma once

#include "layout/geometry/box_index.hpp"
#include "layout/geometry/polyline.hpp"
#include "layout/route/curves.hpp"
#include "support/catch.hpp"
#include "support/invariants.hpp"

namespace sugi::layout {

struct Sketch {
  Problem problem;
  Placement placement;
  Routes routes;
  Result result;
  Cancellation never;

  int node(Point centre, Size size = {54, 36}, Outline outline = Outline::Box) {
    Node& added = problem.nodes.emplace_back();
    added.size = size;
    added.outline = outline;
    placement.nodes.push_back(centre);
    return static_cast<int>(problem.nodes.size()) - 1;
  }

  // From the bottom of the tail to the top of the head.
  Edge& edge(int tail, int head) {
    const std::array<Waypoint, 2> line{
        {{{placement.nodes[tail].x, box(tail).bottom}}, {{placement.nodes[head].x, box(head).top}}}};
    routes.ofEdge.emplace_back();
    routes.set(sizeOf(problem.edges), {}, line);
    placement.labels.emplace_back();
    Edge& added = problem.edges.emplace_back();
    added.tail.node = tail;
    added.head.node = head;
    added.head.arrow = 10;
    return added;
  }

  // The title is at the top, in the middle.
  int cluster(const Box& frame, std::initializer_list<int> members, Size title = {}) {
    problem.clusters.emplace_back().title = title;
    placement.clusters.push_back({true, frame, {centre(frame).x, frame.top + 4 + title.height / 2}});
    const int number = static_cast<int>(problem.clusters.size()) - 1;
    for (const int member : members) problem.nodes[member].cluster = number;
    return number;
  }

  void draw() {
    result = makeCurves(problem, placement, routes, never);
    result.size = {1e4, 1e4};
    result.direction = problem.settings.direction;
  }

  [[nodiscard]] Box box(int n) const { return placement.boxOf(problem, n); }

  [[nodiscard]] std::vector<Point> line(int e) const {
    std::vector<Point> points;
    flattenRoute(result, result.edges[e], 0.1, points);
    return points;
  }

  [[nodiscard]] bool edgeMeets(int e, const Box& area) const {
    const std::vector<Point> points = line(e);
    return std::adjacent_find(points.begin(), points.end(),
                              [&](Point a, Point b) { return segmentMeets(a, b, area); }) != points.end();
  }

  [[nodiscard]] std::string faults() const {
    return testing::describe(testing::brokenInvariants(problem, result)) +
           testing::describe(testing::blemishes(problem, result));
  }
};

}  // namespace sugi::layout
