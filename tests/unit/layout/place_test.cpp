#include "plan.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

Plan fullyJoined(int width) {
  Plan plan(2 * width);
  for (int tail = 0; tail < width; ++tail) {
    for (int head = width; head < 2 * width; ++head) plan.edge(tail, head);
  }
  return plan;
}

}  // namespace

TEST_CASE("x keeps the separation, and centres a parent") {
  const LayeredGraph graph = Plan(3, {{0, 1}, {0, 2}}).after(Pass::AssignX).graph;
  const auto x = [&](int node) { return graph.vertices[graph.vertexOf[node]].x; };
  CHECK(x(2) - x(1) == 72);
  CHECK(x(0) - x(1) == 36);
}

TEST_CASE("a channel grows for orthogonal edges before they are routed, and no node moves afterwards") {
  Plan plan = fullyJoined(5);
  CHECK(plan.after(Pass::AssignY).graph.gapBeside(0, kDown).size() < 80);
  plan.problem.settings.routing = Routing::Ortho;
  const State placed = plan.after(Pass::Place);
  CHECK(placed.graph.gapBeside(0, kDown).size() > 80);
  const Result drawn = plan.after(Pass::Labels).result;
  for (int node = 0; node < 10; ++node) CHECK((drawn.nodes[node].centre == placed.placement.nodes[node]));
}

TEST_CASE("buses that overlap get a track each, and their channel the height for that") {
  const State state = fullyJoined(3).after(Pass::AssignY, {{}, true, {1000, 0.5}});
  CHECK(state.channels.below[0].tracks == 3);
  CHECK(state.graph.gapBeside(0, kDown).size() == Approx(2 * kTrackPitch + 2 * kChannelMargin + 10));
}

TEST_CASE("a placement keeps room for the label of every kind of edge, clear of the nodes") {
  Plan plan(4, {{0, 1}, {1, 2}, {0, 2}, {2, 2}, {0, 3}});
  plan.rank(RankKind::Same, {0, 1, 2});
  for (Edge& edge : plan.problem.edges) edge.label = {40, 14};
  const Placement placement = plan.after(Pass::Place).placement;
  for (int edge = 0; edge < 5; ++edge) {
    const Box room = boxAround(*placement.labels[edge], {40, 14});
    for (int node = 0; node < 4; ++node) CHECK_FALSE(overlap(room, placement.boxOf(plan.problem, node)));
    for (int other = 0; other < edge; ++other)
      CHECK_FALSE(overlap(room, boxAround(*placement.labels[other], {40, 14})));
  }
}

TEST_CASE("a cluster holds its nodes with its margin, under its title") {
  Plan plan(1);
  plan.cluster({0}, {30, 14});
  const Placement placement = plan.after(Pass::Place).placement;
  const Box box = moved(placement.clusters[0].box, placement.nodes[0] * -1);
  CHECK(std::vector{box.left, box.top, box.right, box.bottom} == std::vector<double>{-35, -48, 35, 26});
  CHECK(placement.clusters[0].title.y - placement.clusters[0].box.top == 11);
}
