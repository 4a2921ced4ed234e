#include "plan.hpp"

using namespace sugi;
using namespace sugi::layout;

TEST_CASE("a sideways problem is turned upright, with its sizes, ports, titles and labels") {
  Plan plan(2, {{0, 1}});
  plan.problem.settings.direction = Direction::RightToLeft;
  plan.problem.edges[0].tail.compass = Compass::W;
  plan.problem.clusters[plan.cluster({1}, {40, 15})].titleAlign = Align::Left;
  const State state = plan.after(Pass::Upright);
  const Problem& upright = state.upright();
  CHECK(upright.nodes[0].size.width == 36);
  CHECK(upright.edges[0].tail.compass == Compass::S);
  CHECK(upright.clusters[0].titleSide == kWest);
  CHECK(upright.clusters[0].titleAlign == Align::Right);
  CHECK(upright.settings.labelSide == kLeft);
}

TEST_CASE("an upright problem is not copied") {
  const Plan plan(1);
  CHECK(&plan.after(Pass::Upright).upright() == &plan.problem);
}

TEST_CASE("turning back turns nodes and routes together") {
  Plan plan(2, {{0, 1}});
  plan.problem.settings.direction = Direction::LeftToRight;
  const State state = plan.after(Pass::TurnBack);
  CHECK(state.placement.flow == kX);
  CHECK((state.placement.nodes[1] - state.placement.nodes[0] == Point{90, 0}));
  CHECK(contains(state.placement.boxOf(plan.problem, 1), state.routes.lineOf(0).back().at));
}

TEST_CASE("a normalised drawing touches the sides of its size") {
  Plan plan(1, {{0, 0}});
  const Result result = plan.after(Pass::Normalise).result;
  CHECK((result.nodes[0].centre == Point{27, 18}));
  CHECK(result.size.width == Approx(54 + kLoopReach));
}
