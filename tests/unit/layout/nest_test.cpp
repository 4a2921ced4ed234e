// Deep nests of clusters, in which most borders are left out.
#include "base/random.hpp"
#include "plan.hpp"
#include "support/random_problem.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

// Each cluster holds one node and the next cluster, and a chain leads inwards.
Plan nestOf(int depth) {
  Plan plan(depth);
  for (int level = 0; level < depth; ++level) {
    plan.problem.clusters[plan.cluster({level})].parent = level - 1;
    if (level > 0) plan.edge(level - 1, level);
  }
  return plan;
}

// Every cluster becomes a nest of several. Most of its nodes go to the innermost.
Problem deepened(Problem problem, int depth, Random random) {
  const auto innermost = [&](int cluster) { return cluster == kNone ? kNone : (cluster + 1) * depth - 1; };
  const auto moveToOutermost = [&](int& cluster) { cluster = cluster == kNone ? kNone : cluster * depth; };
  for (const Cluster& cluster : std::exchange(problem.clusters, {})) {
    problem.clusters.emplace_back(cluster).parent = innermost(cluster.parent);
    for (int level = 1; level < depth; ++level) {
      const int parent = sizeOf(problem.clusters) - 1;
      problem.clusters.emplace_back().parent = parent;
    }
  }
  for (Node& node : problem.nodes)
    node.cluster =
        innermost(node.cluster) - (node.cluster != kNone && random.below(4) == 0 ? random.below(depth) : 0);
  for (Edge& edge : problem.edges) {
    for (End* end : {&edge.tail, &edge.head}) moveToOutermost(end->cluster);
  }
  for (RankGroup& group : problem.rankGroups) moveToOutermost(group.cluster);
  return problem;
}

}  // namespace

TEST_CASE("the borders of a nest grow with its depth, and not with the square") {
  CHECK(nestOf(900).after(Pass::Layer).graph.vertices.size() < 12 * 900);
}

TEST_CASE("a cluster keeps its margin round the next, also in layers without its borders") {
  Plan plan = nestOf(12);
  plan.problem.nodes[10].size.width = 400;
  plan.edge(0, 11).label = {80, 14};
  plan.edge(3, 9);
  plan.draw();
  for (int level = 1; level < 12; ++level) {
    const Box inner = grown(plan.result.clusters[level].box, plan.problem.clusters[level - 1].margin - 0.1);
    const Box outer = plan.result.clusters[level - 1].box;
    CHECK(contains(outer, Point{inner.left, inner.top}));
    CHECK(contains(outer, Point{inner.right, inner.bottom}));
  }
}

TEST_CASE("random problems keep the invariants when each cluster is a nest") {
  for (int seed = 0; seed < 120; ++seed) {
    const unsigned features = seed % 2 == 0 ? testing::kAllFeatures : testing::kClusters | testing::kLabels;
    const Problem problem = deepened(testing::randomProblem(seed, features), 5, Random(seed));
    INFO("seed " << seed);
    const Result result = arrange(problem, {{}, {}, checkContract});
    const std::string faults = testing::describe(testing::brokenInvariants(problem, result));
    INFO(faults);
    CHECK(faults.empty());
  }
}
