#include "layout/route/free/router.hpp"
#include "sketch.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

void route(Sketch& sketch) {
  routeFree(sketch.problem, sketch.placement, sketch.routes, sketch.never);
  sketch.draw();
  INFO(sketch.faults());
  REQUIRE(sketch.faults().empty());
}

// An edge that does not constrain ranks, and that no router has seen.
Edge& unrouted(Sketch& sketch, int tail, int head) {
  Edge& edge = sketch.edge(tail, head);
  edge.constraint = false;
  sketch.routes.ofEdge.back().count = 0;
  return edge;
}

double leftmost(const Sketch& sketch, int edge) { return spanned(sketch.line(edge)).left; }

}  // namespace

TEST_CASE("a route that meets nothing stays, and is marked clear") {
  Sketch sketch;
  sketch.node({100, 100});
  sketch.edge(0, sketch.node({100, 300}));
  route(sketch);
  CHECK(sketch.routes.points.size() == 2);
  CHECK(sketch.routes.ofEdge[0].clear);
}

TEST_CASE("a route goes round a node, a label and a foreign cluster") {
  Sketch sketch;
  sketch.node({200, 50});
  sketch.edge(0, sketch.node({200, 400}));
  SECTION("node") { sketch.node({210, 200}); }

  SECTION("cluster") { sketch.cluster({150, 150, 320, 250}, {sketch.node({280, 200})}); }
  SECTION("label") {
    const int top = sketch.node({245, 120}, {10, 10});
    sketch.edge(top, sketch.node({245, 300}, {10, 10})).label = {60, 14};
    sketch.placement.labels[1] = {210, 200};
  }
  route(sketch);
  CHECK(sketch.routes.lineOf(0).size() > 2);
}

TEST_CASE("a missing route finds its way through any number of obstacles") {
  constexpr int kWalls = 60;
  Sketch sketch;
  for (int wall = 0; wall < kWalls; ++wall) {  // each of five nodes, with the way out at alternate ends
    for (int at = 0; at < 5; ++at) sketch.node({200 + 55.0 * at + 100 * (wall % 2), 150 + 70.0 * wall});
  }
  const int top = sketch.node({360, 50});
  unrouted(sketch, top, sketch.node({360, 200 + 70.0 * kWalls}));
  route(sketch);
  CHECK(sketch.routes.ofEdge[0].clear);
}

TEST_CASE("a route takes the longer way round a node if the shorter one crosses edges") {
  Sketch sketch;
  sketch.node({300, 50});
  sketch.node({300, 400});
  const int middle = sketch.node({310, 200});
  unrouted(sketch, 0, 1);
  Sketch alone = sketch;
  route(alone);
  CHECK(leftmost(alone, 0) < sketch.box(middle).left);

  sketch.edge(middle, sketch.node({40, 300}));
  route(sketch);
  CHECK(spanned(sketch.line(0)).right > sketch.box(middle).right);
}

TEST_CASE("routes that go round one corner nest") {
  Sketch sketch;
  sketch.node({300, 50});
  sketch.node({300, 400});
  sketch.node({330, 200}, {120, 36});
  for (int twin = 0; twin < 2; ++twin) unrouted(sketch, 0, 1);
  route(sketch);
  CHECK(std::abs(leftmost(sketch, 0) - leftmost(sketch, 1)) > 3);
}

TEST_CASE("a missing route keeps its compass point, its port and its cluster") {
  Sketch sketch;
  sketch.node({100, 100}, {80, 80});
  sketch.node({400, 300});
  const int cluster = sketch.cluster({340, 250, 460, 350}, {1});
  unrouted(sketch, 0, 1).tail.compass = Compass::W;
  unrouted(sketch, 0, 1).tail.port = Box{-40, -10, 40, 10};
  unrouted(sketch, 0, 1).head.cluster = cluster;
  route(sketch);
  CHECK((sketch.result.edges[0].tailTip == Point{60, 100}));
  CHECK(leftmost(sketch, 0) < 60);
  CHECK((sketch.result.edges[1].tailTip == Point{140, 100}));
}

TEST_CASE("a missing loop is a loop") {
  Sketch sketch;
  sketch.node({100, 100});
  unrouted(sketch, 0, 0);
  route(sketch);
  CHECK(distance(sketch.result.edges[0].tailTip, sketch.result.edges[0].headTip) > 5);
}

TEST_CASE("an edge from a node that is walled in is still drawn, but is not called clear") {
  Sketch sketch;
  sketch.node({200, 200});
  sketch.node({600, 200});
  for (const double side : {-1, 1}) {
    sketch.node({200 + side * 80, 200}, {40, 200});
    sketch.node({200, 200 + side * 80}, {200, 40});
  }
  unrouted(sketch, 0, 1);
  routeFree(sketch.problem, sketch.placement, sketch.routes, sketch.never);
  CHECK(sketch.routes.lineOf(0).size() == 2);
  CHECK_FALSE(sketch.routes.ofEdge[0].clear);
}
