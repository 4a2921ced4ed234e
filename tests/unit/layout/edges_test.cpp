#include "plan.hpp"

using namespace sugi;
using namespace sugi::layout;

TEST_CASE("an edge stops at both outlines, and its curve an arrow's length before") {
  Plan plan(2, {{0, 1}});
  plan.problem.nodes[1].outline = Outline::Ellipse;
  plan.draw();
  const RoutedEdge& edge = plan.result.edges[0];
  CHECK(edge.tailTip.y == Approx(36));
  CHECK(edge.headTip.y == Approx(72));
  CHECK(plan.result.curve(edge).back().y == Approx(62).margin(0.01));
}

TEST_CASE("no edge crosses a title, whatever the flow and the routing") {
  for (const Direction direction :
       {Direction::TopToBottom, Direction::BottomToTop, Direction::LeftToRight, Direction::RightToLeft}) {
    for (const Routing routing : {Routing::Spline, Routing::Polyline, Routing::Ortho}) {
      Plan plan(6, {{0, 1}, {0, 2}, {0, 3}, {2, 4}});
      plan.edge(5, 1).constraint = false;
      plan.edge(0, 3).head.compass = Compass::SE;
      plan.cluster({1, 2, 3}, {170, 15});
      plan.problem.settings.direction = direction;
      plan.problem.settings.routing = routing;
      plan.draw();
    }
  }
}

TEST_CASE("an edge within a rank is level, with its label above it and outside the clusters") {
  Plan plan(2);
  plan.edge(0, 1).label = {60, 15};
  plan.rank(RankKind::Same, {0, 1});
  plan.cluster({0});
  plan.cluster({1});
  plan.draw();
  CHECK(plan.result.edges[0].tailTip.y == Approx(plan.result.edges[0].headTip.y));
  CHECK(plan.label(0).bottom < plan.y(0));
  CHECK(plan.label(0).left > plan.result.clusters[0].box.right);
  CHECK(plan.label(0).right < plan.result.clusters[1].box.left);
}

TEST_CASE("an edge within a rank goes round what lies between its ends") {
  Plan plan(3, {{0, 1}, {1, 2}, {0, 2}});
  plan.rank(RankKind::Same, {0, 1, 2});
  plan.cluster({1});
  plan.draw();
  CHECK_FALSE(contains(plan.result.clusters[0].box, plan.midway(2)));
}

TEST_CASE("an edge with lhead stops at the cluster") {
  Plan plan(3, {{1, 2}});
  const int cluster = plan.cluster({1, 2});
  plan.edge(0, 1).head.cluster = cluster;
  plan.draw();
  CHECK(plan.result.edges[1].headTip.y == Approx(plan.result.clusters[0].box.top).margin(0.01));
}

TEST_CASE("concentrated edges between clusters all reach their ends") {
  Plan plan(7, {{0, 1}, {1, 2}, {2, 3}, {0, 3}, {0, 4}, {2, 4}, {5, 4}, {5, 0}});
  plan.edge(5, 6).label = {30, 15};
  plan.cluster({0, 1});
  plan.cluster({5, 6});
  plan.problem.settings.concentrate = true;
  plan.draw();
}

TEST_CASE("parallel edges between points part in the middle") {
  Plan plan(2, {{0, 1}, {0, 1}, {1, 0}});
  for (Node& node : plan.problem.nodes) node.size = {4, 4};
  plan.draw();
  CHECK(distance(plan.midway(0), plan.midway(1)) > 5);
  CHECK(distance(plan.midway(1), plan.midway(2)) > 5);
}

TEST_CASE("loops nest, each inside the label of the one before") {
  Plan plan(1);
  plan.edge(0, 0).label = {30, 15};
  plan.edge(0, 0).label = {30, 15};
  plan.draw();
  CHECK(plan.midway(0).x < plan.label(0).left);
  CHECK(plan.label(0).right < plan.midway(1).x);
}

TEST_CASE("a loop goes round the tall label of the one before") {
  Plan plan(1);
  plan.edge(0, 0).label = {50, 60};
  plan.edge(0, 0);
  plan.draw();
}

TEST_CASE("an edge within a rank goes round the label of a loop") {
  Plan plan(2, {{0, 1}});
  plan.edge(0, 0).label = {60, 15};
  plan.rank(RankKind::Same, {0, 1});
  plan.draw();
}

TEST_CASE("a labelled edge goes round a foreign cluster, and its label follows") {
  Plan plan(3, {{0, 1}, {1, 2}});
  plan.edge(0, 2).label = {40, 15};
  plan.rank(RankKind::Same, {0, 1, 2});
  plan.cluster({1});
  plan.draw();
}

TEST_CASE("labels give way to slanting edges that have room to be straight") {
  Plan plan(4);
  for (const int child : {1, 2, 3}) plan.edge(0, child).label = {20, 15};
  for (const int child : {1, 2, 3}) plan.problem.nodes[child].size.width = 120;
  plan.draw();
  for (const RoutedEdge& edge : plan.result.edges) CHECK(edge.pointCount == 4);
}

TEST_CASE("a title makes way for edges that slant into its cluster") {
  Plan plan(4, {{0, 3}, {1, 3}, {2, 3}});
  plan.cluster({3}, {90, 15});
  plan.draw();
  for (const RoutedEdge& edge : plan.result.edges) CHECK(edge.pointCount == 4);
}

TEST_CASE("an edge from far to the side meets a cell squarely") {
  Plan plan(6);
  plan.problem.nodes[5].size.width = 120;
  for (int parent = 0; parent < 5; ++parent) plan.edge(parent, 5).head.port = Box{-20, -18, 20, 18};
  plan.draw();
  for (const int outermost : {0, 4}) {
    const RoutedEdge& edge = plan.result.edges[outermost];
    CHECK(unit(edge.headTip - plan.result.curve(edge).back()).y > 0.9);
  }
}

TEST_CASE("curved edges are arcs that arrive along the flow") {
  Plan plan(4, {{0, 1}, {0, 2}, {0, 3}});
  plan.problem.settings.routing = Routing::Curved;
  plan.draw();
  for (int e = 0; e < 3; ++e) {
    const Walk walk = plan.walk(e);
    if (e != 1) CHECK(walk.after(0).heading.y < 0.5);
    CHECK(walk.after(walk.total()).heading.y > 0.9);
  }
}

TEST_CASE("a crowd of arrowheads spreads round the corners of a box") {
  constexpr int kParents = 16;
  Plan plan(kParents + 1);
  for (int parent = 0; parent < kParents; ++parent) plan.edge(parent, kParents);
  plan.draw();
  CHECK(plan.result.edges[0].headTip.y > plan.y(kParents) - 5);
  CHECK(plan.result.edges[kParents / 2].headTip.y == Approx(plan.box(kParents).top));
}

TEST_CASE("ends that share a point on a tall node meet on its end, not on its side") {
  Plan plan(4, {{1, 2}});
  plan.problem.nodes[3].size = {30, 160};
  plan.problem.nodes[1].size.width = 200;
  for (const int parent : {0, 1}) plan.edge(parent, 3).head.shared = 0;
  plan.problem.edges[1].weight = 100;
  plan.draw();
  CHECK(plan.result.edges[1].headTip.y == Approx(plan.box(3).top));
}

TEST_CASE("an orthogonal edge that stops at a cluster stays square under a width limit") {
  Plan plan(4);
  Edge& edge = plan.edge(0, 3);
  edge.tail.arrow = 10;
  plan.cluster({1, 3});
  edge.tail.cluster = plan.cluster({0, 2});
  plan.problem.settings.routing = Routing::Ortho;
  plan.problem.settings.maxWidth = 155;
  plan.draw();
}

TEST_CASE("a labelled chain stays straight between wide ends") {
  Plan plan(7, {{1, 2}, {1, 3}});
  for (const int end : {0, 6}) plan.problem.nodes[end].size.width = 400;
  for (const auto& [tail, head] : {std::pair{0, 1}, {3, 4}, {4, 5}, {5, 6}})
    plan.edge(tail, head).label = {60, 15};
  plan.draw();
  for (const int node : {4, 5, 6}) CHECK(plan.x(node) == Approx(plan.x(3)));
}

TEST_CASE("edges go round the tall label of their node's loop") {
  Plan plan(5, {{0, 1}, {0, 2}, {0, 3}, {0, 4}});
  for (int child = 1; child < 5; ++child) plan.problem.nodes[child].size.width = 150;
  plan.edge(0, 0).label = {60, 75};
  plan.draw();
  CHECK(centre(plan.label(4)).y == Approx(plan.y(0)));
}

TEST_CASE("curved edges go round tall labels") {
  Plan plan(2);
  plan.edge(0, 1).label = {122, 45};
  plan.edge(0, 1).label = {125, 15};
  plan.problem.settings.routing = Routing::Curved;
  plan.draw();
}

TEST_CASE("a loop runs on to the centre of its port if it is not clipped") {
  Plan plan(1);
  End& end = plan.edge(0, 0).head;
  end.port = Box{-27, -18, 0, 18};
  end.clip = false;
  plan.draw();
  CHECK(plan.result.edges[0].headTip.x == Approx(plan.x(0) - 13.5));
}

TEST_CASE("an edge leaves a cell through the side of its table, however wide the node's margin") {
  Plan plan(2);
  plan.problem.nodes[0].size = {140, 100};
  plan.problem.nodes[0].table = Box{-40, -30, 40, 30};
  plan.edge(0, 1).tail.port = Box{-40, -10, 40, 10};
  plan.draw();
  CHECK(std::abs(plan.result.edges[0].tailTip.x - plan.x(0)) == Approx(40));
  CHECK(plan.result.edges[0].tailTip.y == Approx(plan.y(0)));
}

TEST_CASE("ranks move apart for the labels at the ends of edges") {
  Plan plan(4, {{0, 3}, {1, 3}, {2, 3}});
  const Size size{45, 15};
  for (Edge& edge : plan.problem.edges) edge.tail.label = edge.head.label = size;
  plan.draw();
  for (int e = 0; e < 3; ++e) {
    const RoutedEdge& edge = plan.result.edges[e];
    CHECK(distanceTo(boxAround(edge.headLabel, size), edge.headTip) < 30);
    CHECK(edge.headLabel.y < plan.y(3));
  }
}

TEST_CASE("orthogonal edges both ways between two nodes stay simple with their labels") {
  Plan plan(3);
  plan.edge(0, 1).label = {110, 15};
  plan.edge(1, 0).label = {90, 15};
  plan.edge(1, 2).label = {70, 15};
  plan.problem.settings.routing = Routing::Ortho;
  plan.draw();
  for (const RoutedEdge& edge : plan.result.edges) CHECK(edge.pointCount <= 10);
}
