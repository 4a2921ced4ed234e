#include "plan.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

using Layers = std::vector<int>;

Layers layersOf(const Plan& plan) { return plan.after(Pass::Rank).ranking.layerOf; }

}  // namespace

TEST_CASE("ranks make the weighted span least") {
  Plan plan(5, {{0, 1}, {1, 2}, {2, 3}, {4, 3}});
  CHECK(layersOf(plan) == Layers{0, 1, 2, 3, 2});
  plan.edge(0, 4).weight = 2;
  CHECK(layersOf(plan) == Layers{0, 1, 2, 3, 1});
}

TEST_CASE("an edge without weight is short where that costs nothing") {
  Plan plan(6, {{0, 1}, {1, 2}, {2, 3}});
  plan.edge(0, 4).weight = 0;
  plan.edge(5, 3).weight = 0;
  CHECK(layersOf(plan) == Layers{0, 1, 2, 3, 1, 2});
}

TEST_CASE("a cycle is cut before the node at which it is entered, also in a cluster") {
  Plan plan(4, {{1, 2}, {2, 3}, {3, 1}, {0, 2}});
  CHECK(layersOf(plan) == Layers{0, 3, 1, 2});
  plan.cluster({1, 2, 3});
  CHECK(layersOf(plan) == Layers{0, 3, 1, 2});
}

TEST_CASE("a source is alone in the first rank, of the graph or of its cluster") {
  Plan plan(4, {{0, 1}, {1, 2}, {2, 3}});
  SECTION("graph") {
    plan.rank(RankKind::Source, {2});
    CHECK(layersOf(plan) == Layers{1, 2, 0, 1});
  }
  SECTION("cluster") {
    plan.rank(RankKind::Source, {3}, plan.cluster({2, 3}));
    const Layers layers = layersOf(plan);
    CHECK(layers[3] == layers[2] - 1);
    CHECK(layers[3] > 0);
  }
}

TEST_CASE("a cluster's sink stays last when a path leads from it back into the cluster") {
  Plan plan(3, {{0, 1}, {1, 2}});
  plan.rank(RankKind::Sink, {0}, plan.cluster({0, 2}));
  const Layers layers = layersOf(plan);
  CHECK(layers[2] < layers[0]);
}
