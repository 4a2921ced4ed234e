// What authors ask of ranks, order and coordinates, in whole drawings.
#include "plan.hpp"

using namespace sugi;
using namespace sugi::layout;

TEST_CASE("least lengths and free edges") {
  Plan plan(3);
  plan.edge(0, 1).minLength = 3;
  plan.edge(0, 2).constraint = false;
  plan.draw();
  CHECK(plan.y(1) - plan.y(0) == Approx(36 + 3 * 36));
  CHECK(plan.y(2) == plan.y(0));
}

TEST_CASE("siblings keep their input order, under a centred parent") {
  Plan plan(4, {{0, 1}, {0, 2}, {0, 3}});
  plan.draw();
  CHECK(plan.x(2) - plan.x(1) == Approx(72));
  CHECK(plan.x(3) - plan.x(2) == Approx(72));
  CHECK(plan.x(0) == Approx(plan.x(2)));
}

TEST_CASE("a crossing that can go, goes") {
  Plan plan(5, {{0, 2}, {0, 3}, {1, 4}, {1, 2}});
  plan.draw();
  CHECK((plan.x(0) < plan.x(1)) == (plan.x(3) < plan.x(2)));
  CHECK((plan.x(0) < plan.x(1)) == (plan.x(2) < plan.x(4)));
}

TEST_CASE("ordered edges and ports decide the order of what they reach") {
  Plan plan(4, {{0, 3}, {0, 1}, {0, 2}});
  SECTION("ordering") { plan.problem.nodes[0].ordering = EdgeOrder::Out; }
  SECTION("ports") {
    for (int e = 0; e < 3; ++e) plan.problem.edges[e].tail.port = Box{-27 + 18.0 * e, -18, -9 + 18.0 * e, 18};
  }
  plan.draw();
  CHECK(plan.x(3) < plan.x(1));
  CHECK(plan.x(1) < plan.x(2));
}

TEST_CASE("a long chain stays straight, though a slant would save width") {
  Plan plan(14);
  for (int node = 0; node < 13; ++node) plan.edge(node, node + 1);
  plan.problem.nodes[0].size.width = 700;
  plan.problem.edges[5].label = {440, 16};
  plan.draw();
  for (int node = 1; node < 14; ++node) CHECK(plan.x(node) == Approx(plan.x(0)));
}

TEST_CASE("heavy edges and groups run straight") {
  Plan plan(3, {{0, 1}, {0, 2}});
  SECTION("weight") { plan.problem.edges[1].weight = 10; }
  SECTION("group") { plan.problem.nodes[0].group = plan.problem.nodes[2].group = 0; }
  plan.draw();
  CHECK(plan.x(0) == Approx(plan.x(2)));
}

TEST_CASE("each direction leads its own way") {
  const auto step = [](Direction direction) {
    Plan plan(2, {{0, 1}});
    plan.problem.settings.direction = direction;
    plan.draw();
    return plan.result.nodes[1].centre - plan.result.nodes[0].centre;
  };
  CHECK((step(Direction::TopToBottom) == Point{0, 72}));
  CHECK((step(Direction::BottomToTop) == Point{0, -72}));
  CHECK((step(Direction::LeftToRight) == Point{90, 0}));
  CHECK((step(Direction::RightToLeft) == Point{-90, 0}));
}

TEST_CASE("a rank group holds across clusters, and each keeps its own nodes") {
  Plan plan(6, {{0, 1}, {2, 3}, {0, 2}, {5, 4}});
  plan.cluster({0, 1}, {40, 15});
  plan.cluster({2, 3});
  plan.rank(RankKind::Same, {1, 2, 4});
  plan.draw();
  CHECK(plan.y(1) == plan.y(2));
  CHECK(plan.y(1) == plan.y(4));
}

TEST_CASE("a whole cluster may share the rank of a node outside it") {
  Plan plan(4, {{0, 1}, {0, 2}, {0, 3}});
  plan.cluster({1, 3}, {50, 15});
  plan.rank(RankKind::Same, {1, 2, 3});
  plan.draw();
  CHECK(plan.y(2) == plan.y(1));
  CHECK_FALSE(overlap(plan.result.clusters[0].box, plan.box(2)));
}
