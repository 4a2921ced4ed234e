#include "sketch.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

// From the centre of one node, right and down to the centre of another.
Sketch elbow(double leg, Point head = {300, 300}) {
  Sketch sketch;
  sketch.node({100, 100}, {54, 36}, Outline::Ellipse);
  sketch.edge(0, sketch.node(head));
  const std::vector<Waypoint> line{{{100, 100}}, {{300, 100}, leg}, {head}};
  sketch.routes.set(0, {{{Clip::AtOutline, Clip::AtOutline}}}, line);
  return sketch;
}

}  // namespace

TEST_CASE("a route is clipped at both outlines, and its curve stops an arrow's length before the tip") {
  Sketch sketch = elbow(0);
  sketch.draw();
  CHECK(distance(sketch.result.edges[0].tailTip, {127, 100}) < 1e-9);
  CHECK((sketch.result.edges[0].headTip == Point{300, 282}));
  CHECK(distance(sketch.result.points.back(), {300, 272}) < 0.02);
  CHECK((sketch.result.points[3] == Point{300, 100}));
}

TEST_CASE("a bend is rounded until it touches the corner inside it") {
  Sketch sketch = elbow(LegLimit({100, 100}, {300, 100}, {300, 300}).toClear({295, 105}));
  sketch.draw();
  REQUIRE(sketch.result.points.size() == 10);
  CHECK(distance(sketch.result.points[3], {280, 100}) < 1e-9);
  CHECK(distance(sketch.result.points[6], {300, 120}) < 1e-9);
}

TEST_CASE("an end stops at its cluster, and the bends inside that do not show") {
  Sketch sketch = elbow(30);
  sketch.problem.edges[0].head.cluster = sketch.cluster({250, 50, 350, 350}, {1});
  sketch.draw();
  CHECK((sketch.result.edges[0].headTip == Point{250, 100}));
  CHECK(sketch.result.points.size() == 4);
}

TEST_CASE("an orthogonal edge keeps its arrowhead on its last segment") {
  Sketch sketch = elbow(0, {300, 123});
  sketch.routes.orthogonal = true;
  sketch.draw();
  CHECK(distance(sketch.result.points.back(), {300, 100.5}) < 0.02);
}
