#include "layout/route/ortho/router.hpp"
#include "layout/route/ortho/separation.hpp"
#include "sketch.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

void routeAtRightAngles(Sketch& sketch) {
  sketch.problem.settings.routing = Routing::Ortho;
  routeOrthogonally(sketch.problem, sketch.placement, sketch.routes, sketch.never);
  sketch.draw();
  INFO(sketch.faults());
  REQUIRE(sketch.faults().empty());
}

int bendsOf(const Sketch& sketch, int e) { return sketch.result.edges[e].pointCount / 3 - 1; }

// Whether two edges cross or come closer than `gap`.
bool comeNear(const Sketch& sketch, int e, int other, double gap) {
  const std::vector<Point> line = sketch.line(e);
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (sketch.edgeMeets(other, grown(spanned(line[i - 1], line[i]), gap))) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("nodes that overlap across the flow are joined by one straight segment") {
  Sketch sketch;
  const int top = sketch.node({100, 100});
  sketch.edge(top, sketch.node({120, 180}));
  routeAtRightAngles(sketch);
  CHECK(bendsOf(sketch, 0) == 0);
  CHECK(sketch.result.edges[0].tailTip.y == 118);
  CHECK(sketch.result.edges[0].headTip.y == 162);
  CHECK(sketch.result.points.back().y == Approx(152));
}

TEST_CASE("the edges of a fan neither cross nor touch in a gap that holds them") {
  Sketch sketch;
  const int hub = sketch.node({600, 100}, {200, 36});
  for (int i = 0; i < 14; ++i) sketch.edge(hub, sketch.node({100 + 75.0 * i, 220}));
  routeAtRightAngles(sketch);
  for (int e = 0; e < 14; ++e) {
    CHECK(bendsOf(sketch, e) <= 2);
    for (int other = 0; other < e; ++other) CHECK_FALSE(comeNear(sketch, e, other, 5));
    const RoutedEdge& edge = sketch.result.edges[e];
    CHECK(distance(edge.headTip, sketch.result.curve(edge).back()) == Approx(10));
  }
}

TEST_CASE("an orthogonal edge goes round nodes, titles and foreign clusters") {
  Sketch sketch;
  const int top = sketch.node({200, 50});
  sketch.cluster({150, 110, 250, 190}, {sketch.node({200, 150})});
  const int bottom = sketch.node({200, 300});
  sketch.cluster({120, 240, 280, 330}, {bottom}, {120, 15});
  sketch.edge(top, bottom);
  routeAtRightAngles(sketch);
  CHECK(bendsOf(sketch, 0) == 2);
}

TEST_CASE("orthogonal edges keep their ports and compass points") {
  Sketch sketch;
  sketch.problem.settings.direction = Direction::LeftToRight;
  sketch.placement.flow = kX;
  const int orders = sketch.node({100, 200}, {80, 80});
  const int people = sketch.node({260, 120}, {80, 60});
  for (const double row : {-20.0, 20.0}) {
    Edge& edge = sketch.edge(orders, people);
    edge.tail.port = Box{-40, row, 40, row + 20};
    edge.tail.compass = Compass::E;
    edge.head.port = Box{-40, -10, 40, 10};
    edge.head.compass = Compass::W;
  }
  routeAtRightAngles(sketch);
  CHECK((sketch.result.edges[0].tailTip == Point{140, 190}));
  CHECK((sketch.result.edges[1].tailTip == Point{140, 230}));
  for (const RoutedEdge& edge : sketch.result.edges) CHECK((edge.headTip == Point{220, 120}));
}

TEST_CASE("orthogonal ends stop at an ellipse, or at the cluster that they name") {
  Sketch sketch;
  const int top = sketch.node({200, 50}, {100, 40}, Outline::Ellipse);
  const int inner = sketch.node({200, 200});
  const int cluster = sketch.cluster({120, 150, 280, 250}, {inner});
  sketch.edge(top, inner);
  sketch.edge(top, inner).head.cluster = cluster;
  routeAtRightAngles(sketch);
  for (const RoutedEdge& edge : sketch.result.edges) {
    const Point off = edge.tailTip - Point{200, 50};
    CHECK(length({off.x / 50, off.y / 20}) == Approx(1));
  }
  CHECK(sketch.result.edges[0].headTip.y == 182);
  CHECK(sketch.result.edges[1].headTip.y == 150);
}

TEST_CASE("a label stays beside its orthogonal edge") {
  Sketch sketch;
  const int top = sketch.node({200, 50});
  for (const double x : {80.0, 200.0, 360.0}) {
    sketch.edge(top, sketch.node({x, 170})).label = {45, 15};
    sketch.placement.labels.back() = {(x + 200) / 2 + (x == 200 ? 26 : 36), 110};
  }
  routeAtRightAngles(sketch);
  for (int e = 0; e < 3; ++e) {
    CHECK(bendsOf(sketch, e) <= 2);
    CHECK(sketch.edgeMeets(e, grown(boxAround(sketch.result.edges[e].label, {45, 15}), 5)));
  }
}

TEST_CASE("separation centres a bundle, and shares out what room there is") {
  using namespace ortho;
  const auto spread = [](Interval room) {
    const std::vector<Footprint> footprints{
        {0, {0, 9}, {0, 0}, 8}, {1, {0, 9}, {0, 0}, 8}, {2, {5, 20}, {0, 0}, 8}};
    Cancellation never;
    return separate({{1, 0, room, room}, {-1, 0, room, room}, {2, 0, room, room}}, footprints, never);
  };
  CHECK(spread({-50, 50}) == std::vector<double>{0, -8, 8});
  const std::vector<double> squeezed = spread({-3, 3});
  CHECK(squeezed[0] == Approx(0).margin(0.5));
  CHECK(squeezed[1] == -3);
  CHECK(squeezed[2] == 3);
}
