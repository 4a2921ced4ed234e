// Builds small problems, and lays them out with every invariant checked.
#pragma once

#include "layout/arrange.hpp"
#include "layout/check/contracts.hpp"
#include "layout/geometry/box_index.hpp"
#include "layout/geometry/polyline.hpp"
#include "layout/pipeline.hpp"
#include "support/catch.hpp"
#include "support/invariants.hpp"

namespace sugi::layout {

struct Plan {
  Problem problem;
  Result result;

  explicit Plan(int nodeCount, std::initializer_list<std::pair<int, int>> edges = {}) {
    problem.nodes.resize(nodeCount);
    for (Node& node : problem.nodes) node.size = {54, 36};
    for (const auto& [tail, head] : edges) edge(tail, head);
  }

  Edge& edge(int tail, int head) {
    Edge& added = problem.edges.emplace_back();
    added.tail.node = tail;
    added.head.node = head;
    added.head.arrow = 10;
    return added;
  }

  int cluster(std::initializer_list<int> members, Size title = {}) {
    problem.clusters.emplace_back().title = title;
    const int number = static_cast<int>(problem.clusters.size()) - 1;
    for (const int member : members) problem.nodes[member].cluster = number;
    return number;
  }

  void rank(RankKind kind, std::vector<int> nodes, int scope = kNone) {
    problem.rankGroups.push_back({kind, scope, std::move(nodes)});
  }

  void draw() {
    result = arrange(problem, {{}, {}, checkContract});
    const std::string faults = testing::describe(testing::brokenInvariants(problem, result)) +
                               testing::describe(testing::blemishes(problem, result));
    INFO(faults);
    REQUIRE(faults.empty());
  }

  // The state after a pass, with every contract so far checked. It points to the problem.
  [[nodiscard]] State after(Pass pass, const Options& options = {}) const {
    State state(problem);
    state.options = options;
    Context context{{}, {}, checkContract};
    runThrough(pass, state, context);
    return state;
  }

  [[nodiscard]] double x(int node) const { return result.nodes[node].centre.x; }
  [[nodiscard]] double y(int node) const { return result.nodes[node].centre.y; }
  [[nodiscard]] Box box(int node) const {
    return boxAround(result.nodes[node].centre, problem.nodes[node].size);
  }
  [[nodiscard]] Box label(int e) const { return boxAround(result.edges[e].label, problem.edges[e].label); }
  [[nodiscard]] Walk walk(int e) const {
    std::vector<Point> line;
    flattenRoute(result, result.edges[e], 0.5, line);
    return Walk(line);
  }
  [[nodiscard]] Point midway(int e) const { return walk(e).after(walk(e).total() / 2).at; }
};

}  // namespace sugi::layout
