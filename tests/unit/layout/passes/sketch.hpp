// A problem and a drawing of it made by hand, with straight edges, for the passes to work on.
#pragma once

#include "../../../support/catch.hpp"
#include "../../../support/invariants.hpp"
#include "base/bezier.hpp"
#include "layout/space/box_index.hpp"
#include "layout/space/polyline.hpp"

namespace sugi::layout {

struct Sketch {
  Problem problem;
  Result result{{1e4, 1e4}, Direction::TopToBottom, false, {}, {}, {}, {}};

  int node(Point centre, Size size = {54, 36}, Outline outline = Outline::Box) {
    Node& added = problem.nodes.emplace_back();
    added.size = size;
    added.outline = outline;
    result.nodes.push_back({centre, {}});
    return static_cast<int>(problem.nodes.size()) - 1;
  }

  // From the bottom of the tail to the top of the head.
  Edge& edge(int tail, int head) {
    const Point from{result.nodes[tail].centre.x, box(tail).bottom};
    const Point to{result.nodes[head].centre.x, box(head).top};
    const Cubic line = Cubic::line(from, to - unit(to - from) * 10);
    result.edges.push_back({static_cast<int>(result.points.size()), 4, from, to, {}, {}, {}, {}});
    result.points.insert(result.points.end(), {line.from, line.fromHandle, line.toHandle, line.to});
    Edge& added = problem.edges.emplace_back();
    added.tail.node = tail;
    added.head.node = head;
    added.head.arrow = 10;
    return added;
  }

  // The title is at the top, in the middle.
  int cluster(const Box& frame, std::initializer_list<int> members, Size title = {}) {
    problem.clusters.emplace_back().title = title;
    result.clusters.push_back({true, frame, {centre(frame).x, frame.top + 4 + title.height / 2}});
    const int number = static_cast<int>(problem.clusters.size()) - 1;
    for (const int member : members) problem.nodes[member].cluster = number;
    return number;
  }

  [[nodiscard]] Box box(int n) const { return boxAround(result.nodes[n].centre, problem.nodes[n].size); }

  [[nodiscard]] std::vector<Point> line(int e) const {
    std::vector<Point> points;
    flattenRoute(result, result.edges[e], 0.1, points);
    return points;
  }

  [[nodiscard]] bool edgeMeets(int e, const Box& area) const {
    const std::vector<Point> points = line(e);
    return std::adjacent_find(points.begin(), points.end(),
                              [&](Point a, Point b) { return pieceMeets(a, b, area); }) != points.end();
  }

  [[nodiscard]] std::string faults() const {
    return testing::describe(testing::brokenInvariants(problem, result)) +
           testing::describe(testing::blemishes(problem, result));
  }
};

}  // namespace sugi::layout
