#include "plan.hpp"

using namespace sugi;
using namespace sugi::layout;

TEST_CASE("a route runs from inside its tail to inside its head, and bends only round what is in its way") {
  Plan plan(3, {{0, 1}, {1, 2}, {2, 0}});
  plan.problem.nodes[1].size.width = 200;
  plan.problem.edges[0].weight = plan.problem.edges[1].weight = 50;
  const State state = plan.after(Pass::RouteLayered);
  CHECK(state.routes.lineOf(0).size() == 2);
  const std::span<const Waypoint> back = state.routes.lineOf(2);
  REQUIRE(back.size() == 4);
  CHECK(contains(state.placement.boxOf(plan.problem, 2), back.front().at));
  CHECK(contains(state.placement.boxOf(plan.problem, 0), back.back().at));
  CHECK(distanceTo(state.placement.boxOf(plan.problem, 1), back[1].at) > kSideMargin);
  CHECK(back[1].leg > 0);
  CHECK(state.routes.ofEdge[2].clear);
  CHECK(state.routes.ofEdge[2].backwards);
}

TEST_CASE("a route from a port is not taken to be clear") {
  Plan plan(2);
  plan.edge(0, 1).tail.compass = Compass::N;
  const State state = plan.after(Pass::RouteLayered);
  CHECK_FALSE(state.routes.ofEdge[0].clear);
  CHECK(state.routes.lineOf(0)[1].at.y < state.routes.lineOf(0)[0].at.y);
}

TEST_CASE("the branches of a bus leave their hub on one line, and need no orthogonal routing") {
  Plan plan(4, {{0, 1}, {0, 2}, {0, 3}});
  plan.problem.settings.routing = Routing::Ortho;
  const Routes routes = plan.after(Pass::RouteLayered, {{}, true, {1000, 0.5}}).routes;
  CHECK(routes.orthogonal);
  CHECK((routes.lineOf(0)[1].at == routes.lineOf(2)[1].at));
}
