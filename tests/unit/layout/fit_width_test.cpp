// The width limit, and staying close to an earlier drawing.
#include "layout/order/previous_positions.hpp"
#include "plan.hpp"
#include "support/random_problem.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

Plan fanOf(int leaves, double maxWidth) {
  Plan plan(leaves + 1);
  for (int leaf = 1; leaf <= leaves; ++leaf) plan.edge(0, leaf);
  plan.problem.settings.maxWidth = maxWidth;
  return plan;
}

// The problem then holds views into the result.
void remember(Problem& problem, const Result& earlier) {
  for (int node = 0; node < sizeOf(earlier.nodes); ++node)
    problem.nodes[node].earlier = earlier.nodes[node].centre;
  for (int edge = 0; edge < sizeOf(earlier.edges); ++edge)
    problem.edges[edge].earlier = earlier.curve(earlier.edges[edge]);
}

double farthestMove(const Result& earlier, const Result& later) {
  double farthest = 0;
  for (int node = 0; node < sizeOf(earlier.nodes); ++node) {
    farthest = std::max(farthest, distance(earlier.nodes[node].centre, later.nodes[node].centre));
  }
  return farthest;
}

}  // namespace

TEST_CASE("a limit that is met anyway changes nothing") {
  Plan plan = fanOf(5, 1000);
  plan.draw();
  CHECK(farthestMove(arrange(fanOf(5, 0).problem), plan.result) == 0);
}

TEST_CASE("a fan of any size fits, with one dummy in each row") {
  const Plan plan = fanOf(10'000, 1000);
  const State state = plan.after(Pass::Layer, {RowBudget{990, 10}, true, {990}});
  CHECK(sizeOf(state.graph.vertices) == 10'001 + sizeOf(state.graph.layers) - 2);
  CHECK(sizeOf(state.graph.chains) < 2 * 10'000 + sizeOf(state.graph.layers));
  CHECK(arrange(plan.problem).size.width <= 1000);
}

TEST_CASE("the labels of a bundle stand by their own nodes, and leave its column straight") {
  for (const bool gathers : {false, true}) {
    Plan plan = fanOf(200, 600);
    for (Edge& edge : plan.problem.edges) {
      edge.label = {70, 14};
      if (gathers) std::swap(edge.tail.node, edge.head.node);
    }
    plan.draw();
    CHECK(plan.result.size.width <= 600);
    for (int edge = 0; edge < 200; ++edge) {
      CHECK(distanceTo(plan.box(edge + 1), plan.result.edges[edge].label) < 80);
      CHECK(plan.result.edges[edge].pointCount < 60);  // some 30 rows have 6 points for each bend
    }
  }
}

TEST_CASE("a wide fan folds into rows that read in input order") {
  Plan plan = fanOf(40, 500);
  plan.draw();
  CHECK(plan.result.size.width <= 500);
  CHECK(plan.result.size.height < 800);
  CHECK(plan.y(0) < plan.y(1));
  for (int leaf = 1; leaf < 40; ++leaf) {
    CHECK(std::pair{plan.y(leaf), plan.x(leaf)} < std::pair{plan.y(leaf + 1), plan.x(leaf + 1)});
  }
  CHECK(plan.result.edges[0].tailTip == plan.result.edges[39].tailTip);
}

TEST_CASE("components fill rows") {
  Plan plan(12);
  plan.problem.settings.maxWidth = 280;
  plan.draw();
  CHECK(plan.result.size.width <= 280);
  CHECK(plan.y(3) == plan.y(0));
  CHECK(plan.y(4) > plan.y(0));
}

TEST_CASE("a sideways chain closes up, and then turns") {
  Plan plan(4, {{0, 1}, {1, 2}, {2, 3}});
  plan.problem.settings.direction = Direction::LeftToRight;
  for (const auto& [limit, direction] :
       {std::pair{300, Direction::LeftToRight}, std::pair{200, Direction::TopToBottom}}) {
    plan.problem.settings.maxWidth = limit;
    plan.draw();
    CHECK(plan.result.direction == direction);
    CHECK(plan.result.size.width <= limit + 0.01);
  }
}

TEST_CASE("a rank group is not folded, and the limit is reported as missed") {
  Plan plan = fanOf(6, 200);
  plan.rank(RankKind::Same, {1, 2, 3, 4, 5, 6});
  plan.draw();
  CHECK(plan.result.tooWide);
  CHECK(plan.result.size.width == Approx(6 * 54 + 5 * 18));
}

TEST_CASE("an unchanged graph stays as it was, however often it is fed back") {
  for (const Direction direction : {Direction::TopToBottom, Direction::BottomToTop, Direction::RightToLeft}) {
    for (const double limit : {0, 500}) {
      Plan plan = fanOf(30, limit);
      for (int node = 1; node < 20; node += 3) plan.edge(node, node + 7);
      plan.problem.settings.direction = direction;
      const Result first = arrange(plan.problem);
      Result earlier = first;
      for (int round = 0; round < 3; ++round) {
        remember(plan.problem, earlier);
        earlier = arrange(plan.problem);
        CHECK(farthestMove(first, earlier) < 1);
      }
    }
  }
}

TEST_CASE("nodes and components keep their earlier order, against the input's") {
  Plan plan(6, {{0, 1}, {0, 2}, {3, 4}, {1, 5}});
  const std::vector<Point> places{{150, 0}, {200, 72}, {100, 72}, {0, 0}, {0, 72}};
  for (int node = 0; node < sizeOf(places); ++node) plan.problem.nodes[node].earlier = places[node];
  plan.draw();
  CHECK(plan.x(4) < plan.x(2));
  CHECK(plan.x(2) < plan.x(1));
  CHECK(plan.x(5) == plan.x(1));
}

TEST_CASE("a new node between two rows moves few nodes, or else opens a row") {
  for (const int children : {0, 8}) {
    Plan plan = fanOf(9, 0);
    plan.problem.nodes.resize(10 + children, Node(plan.problem.nodes[0]));
    for (int child = 0; child < children; ++child) plan.edge(1, 10 + child);
    const Result earlier = arrange(plan.problem);
    const int added = sizeOf(plan.problem.nodes);
    plan.problem.nodes.push_back(plan.problem.nodes[0]);
    plan.edge(0, added);
    plan.edge(added, 1);
    remember(plan.problem, earlier);
    plan.draw();
    CHECK(plan.y(added) < plan.y(1));
    CHECK((plan.y(1) == plan.y(2)) == (children > 0));
  }
}

TEST_CASE("beyond its ends, an earlier route lies at the nearer one") {
  Plan plan(3, {{0, 1}, {1, 2}, {0, 2}});
  const Result earlier = arrange(plan.problem);
  remember(plan.problem, earlier);
  const PreviousLayout previous(plan.problem);
  const Ranking ranking = plan.after(Pass::Rank).ranking;
  const PreviousPositions positions(plan.problem, previous, ranking);
  CHECK(positions.edgeX(2, 0) == earlier.nodes[0].centre.x);
  CHECK(positions.edgeX(2, 3) == earlier.nodes[2].centre.x);
}

TEST_CASE("random problems keep the invariants when they change and follow their earlier drawing") {
  for (int seed = 0; seed < 60; ++seed) {
    const unsigned basic = testing::kPorts - 1;  // the features before ports
    Problem problem = testing::randomProblem(seed, seed % 2 == 0 ? basic : basic | testing::kWidthLimit);
    if (problem.edges.empty()) continue;
    const Result earlier = arrange(problem);
    remember(problem, earlier);
    problem.nodes[seed % sizeOf(problem.nodes)].earlier.reset();
    Edge& changed = problem.edges[seed % sizeOf(problem.edges)];
    std::swap(changed.tail, changed.head);
    changed.earlier = {};
    INFO("seed " << seed);
    CHECK(testing::describe(testing::brokenInvariants(problem, arrange(problem))).empty());
  }
}

TEST_CASE("the trunk of a large labelled fan runs straight, so its edges have few points") {
  Plan plan(2501);
  for (int leaf = 1; leaf <= 2500; ++leaf) plan.edge(0, leaf).label = {60, 15};
  plan.problem.settings.maxWidth = 1000;
  const Result result = arrange(plan.problem);
  CHECK_FALSE(result.tooWide);
  CHECK(sizeOf(result.points) < 60 * 2500);
}

TEST_CASE("where the edges alone are too wide, the rows stay few however many there are") {
  for (const int leaves : {500, 2000}) {
    Plan plan = fanOf(leaves, 1000);
    for (Edge& edge : plan.problem.edges) edge.look = edge.head.node;  // no two may share a bundle
    int tries = 0;
    const auto observe = [&](Pass pass, const State& state) {
      checkContract(pass, state);
      if (pass != Pass::Order) return;
      ++tries;
      CHECK(state.ordering.separations.size() < 150);
    };
    const Result result = arrange(plan.problem, {{}, {}, observe});
    CHECK(tries == 1);
    CHECK(result.tooWide);
    CHECK(result.size.width < 9 * leaves);
  }
}
