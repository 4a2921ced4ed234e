#include "plan.hpp"

using namespace sugi;
using namespace sugi::layout;

TEST_CASE("parallel edges get a dummy each, and an edge that points up is reversed") {
  const LayeredGraph graph = Plan(3, {{0, 1}, {1, 2}, {0, 2}, {0, 2}, {2, 0}}).after(Pass::Layer).graph;
  CHECK(graph.ofLayer[1].size() == 4);
  CHECK(graph.edges[4].reversed);
  CHECK(graph.chainOf(4).front() == graph.vertexOf[0]);
}

TEST_CASE("the label of a short edge gets a layer, which halves the gap") {
  Plan plan(2);
  plan.edge(0, 1).label = {30, 12};
  const LayeredGraph graph = plan.after(Pass::Layer).graph;
  REQUIRE(graph.layers.size() == 3);
  CHECK(graph.layers[1].ofLabels);
  CHECK(graph.layers[2].separations == 0.5);
  CHECK(graph.edges[0].labelVertex == graph.chainOf(0)[1] + 1);
}

TEST_CASE("edges that pass no layer are told apart, and a loop widens its node") {
  Plan plan(3, {{0, 1}, {1, 2}, {0, 2}, {2, 2}});
  plan.rank(RankKind::Same, {0, 1, 2});
  const LayeredGraph graph = plan.after(Pass::Layer).graph;
  CHECK(graph.edges[0].kind == EdgeKind::FlatAdjacent);
  CHECK(graph.edges[2].kind == EdgeKind::Flat);
  CHECK(graph.edges[3].kind == EdgeKind::SelfLoop);
  CHECK(graph.vertices[graph.vertexOf[2]].across[kRight] == 27 + kLoopReach);
}

TEST_CASE("edges with too many dummies go round the drawing, on tracks that are used again") {
  constexpr int kLength = 1000;
  constexpr int kSpan = 400;
  Plan plan(kLength);
  for (int node = 1; node < kLength; ++node) plan.edge(node - 1, node);
  for (int node = kSpan; node < kLength; ++node) plan.edge(node - kSpan, node);
  const LayeredGraph graph = plan.after(Pass::Layer).graph;
  const auto shortcutFrom = [&](int node) { return graph.edges[kLength - 1 + node]; };
  CHECK(graph.vertices.size() == kLength);
  CHECK(shortcutFrom(0).kind == EdgeKind::Bypass);
  CHECK(shortcutFrom(0).offset != shortcutFrom(kSpan - 1).offset);
  CHECK(shortcutFrom(0).offset == shortcutFrom(kSpan).offset);
  plan.draw();
}
