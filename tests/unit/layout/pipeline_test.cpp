#include "plan.hpp"
#include "support/random_problem.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

constexpr int kPassCount = static_cast<int>(Pass::Normalise) + 1;

// How often each pass asks whether to stop while it runs.
std::array<int, kPassCount> pollsOf(const Problem& problem, const Options& options) {
  std::array<int, kPassCount> polls{};
  State state(problem);
  state.options = options;
  bool betweenPasses = false;
  const auto wanted = [&] {
    if (!std::exchange(betweenPasses, false)) ++polls[state.passesDone - 1];
    return false;
  };
  Context context{Cancellation(wanted), {}, [&](Pass, const State&) { betweenPasses = true; }};
  runThrough(Pass::Normalise, state, context);
  return polls;
}

}  // namespace

TEST_CASE("the observer sees every pass once, in order, also if the pipeline stops on the way") {
  const Plan plan(2, {{0, 1}});
  int next = 0;
  Context context{{}, {}, [&](Pass pass, const State&) { CHECK(static_cast<int>(pass) == next++); }};
  State state(plan.problem);
  runThrough(Pass::Order, state, context);
  CHECK(state.graph.vertices.empty());
  CHECK(finish(state, context).nodes.size() == 2);
  CHECK(next == kPassCount);
}

TEST_CASE("every pass polls for cancellation once it has a poll's worth of work") {
  constexpr int kEdges = Cancellation::kStepsPerPoll + 100;
  Plan plan(kEdges + 1);
  for (int node = 1; node <= kEdges; ++node) plan.edge((node - 1) / 4, node).label = {10, 10};
  plan.problem.settings.direction = Direction::LeftToRight;
  plan.problem.settings.routing = Routing::Ortho;
  plan.problem.settings.effort = 0;
  plan.problem.settings.maxWidth = 1e6;
  plan.problem.edges[0].tail.compass = Compass::E;  // so that the buses are not orthogonal enough
  const auto polls = pollsOf(plan.problem, {RowBudget{1e6, 10}, true, {1e6, 0.5}});
  for (int pass = 0; pass < kPassCount; ++pass) {
    INFO("pass " << pass);
    CHECK(polls[pass] > 0);
  }
}

TEST_CASE("polls grow with the work of a pass, not with the size of its input") {
  const auto pollsForCrowd = [](int labels) {
    Plan plan(2);
    for (int edge = 0; edge < labels; ++edge) plan.edge(0, 1).outerLabel = {30, 15};
    return pollsOf(plan.problem, {})[static_cast<int>(Pass::Labels)];
  };
  CHECK(pollsForCrowd(5) == 0);
  CHECK(pollsForCrowd(400) > 20);
}

TEST_CASE("layout stops at the first poll that is answered") {
  int polls = 0;
  const Plan plan(2, {{0, 1}});
  CHECK_THROWS_AS(arrange(plan.problem, {Cancellation([&] { return ++polls == 3; }), {}, {}}), Cancelled);
  CHECK(polls == 3);
}

TEST_CASE("sizes too small to divide by give a finite drawing") {
  for (int seed = 0; seed < 200; ++seed) {
    Problem problem =
        testing::randomProblem(seed, testing::kAllFeatures & static_cast<unsigned>(seed * 2654435761U >> 7U));
    const double tiny = seed % 2 == 0 ? 1e-160 : 1e-320;
    const auto shrink = [&](double& length, int at) {
      length = (seed + at) % 3 == 0 ? length : length * tiny;
    };
    for (int at = 0; Node & node : problem.nodes) {
      shrink(node.size.width, at++);
      shrink(node.size.height, at / 2);
      if (node.outline == Outline::Polygon) node.outline = Outline::Ellipse;
      node.table.reset();
    }
    for (int at = 0; Edge & edge : problem.edges) {
      for (double* length : {&edge.label.width, &edge.label.height, &edge.tail.arrow, &edge.head.arrow})
        shrink(*length, at++);
      for (End* end : {&edge.tail, &edge.head}) {
        if (end->port) end->port = Box{0, 0, tiny, tiny};
      }
    }
    shrink(problem.settings.nodeSeparation, 1);
    shrink(problem.settings.rankSeparation, seed / 3);
    INFO("seed " << seed);
    const Result result = arrange(problem, {{}, {}, checkContract});
    REQUIRE(std::isfinite(result.size.width + result.size.height));
  }
}
