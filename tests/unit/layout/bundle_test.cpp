#include "plan.hpp"

using namespace sugi;
using namespace sugi::layout;

TEST_CASE("there are no bundles unless they are asked for") {
  CHECK(Plan(3, {{0, 1}, {0, 2}}).after(Pass::Bundle).bundles.ofEdge.empty());
}

TEST_CASE("a bundle holds only edges that share an end and look the same") {
  Plan plan(5, {{0, 1}, {0, 2}, {0, 3}, {3, 4}, {2, 4}});
  plan.problem.edges[2].look = 1;
  const Bundles bundles = plan.after(Pass::Bundle, {{}, true, {}}).bundles;
  CHECK(bundles.ofEdge == std::vector{0, 0, 2, 1, 1});
  CHECK(bundles.hubs == std::vector{Hub::Upper, Hub::Lower, Hub::None});
}

TEST_CASE("concentrated edges that pass a layer side by side share a dummy") {
  Plan plan(5, {{0, 1}, {1, 2}, {2, 3}, {2, 4}, {0, 3}, {0, 4}});
  plan.problem.nodes[0].ordering = EdgeOrder::Out;
  const auto share = [&] {
    const LayeredGraph graph = plan.after(Pass::Layer).graph;
    return graph.chainOf(4)[1] == graph.chainOf(5)[1];
  };
  CHECK_FALSE(share());
  plan.problem.settings.concentrate = true;
  CHECK(share());
}

TEST_CASE("with buses, a branch leaves the dummies of the longest edge in the layer before its end") {
  Plan plan(5, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {0, 3}, {0, 4}});
  const State state = plan.after(Pass::Layer, {{}, true, {}});
  CHECK(state.bundles.trunkOf(4) == 5);
  CHECK(state.graph.edges[4].chainLength == 2);
  CHECK(state.graph.chainOf(4).front() == state.graph.chainOf(5)[2]);
}
