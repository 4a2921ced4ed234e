#include "layout/labels/placer.hpp"
#include "sketch.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

void place(Sketch& sketch) {
  sketch.draw();
  placeLabels(sketch.problem, sketch.placement, sketch.result, sketch.never);
}

}  // namespace

TEST_CASE("a main label moves from its room up to its edge, but not past another") {
  Sketch sketch;
  const int top = sketch.node({100, 100});
  sketch.edge(top, sketch.node({100, 300})).label = {40, 16};
  sketch.placement.labels[0] = {135, 200};
  place(sketch);
  CHECK(sketch.result.edges[0].label.x == Approx(123));
  CHECK(sketch.result.edges[0].label.y == 200);

  const int other = sketch.node({105, 150}, {2, 2});
  sketch.edge(other, sketch.node({105, 250}, {2, 2}));
  place(sketch);
  CHECK(sketch.result.edges[0].label.x == Approx(128));
}

TEST_CASE("end labels that meet at one node all find room near their ends") {
  Sketch sketch;
  const Size size{40, 15};
  const int sink = sketch.node({300, 220});
  for (int i = 0; i < 4; ++i) {
    Edge& edge = sketch.edge(sketch.node({120 + 120.0 * i, 100}), sink);
    edge.tail.label = edge.head.label = size;
  }
  place(sketch);
  CHECK(sketch.faults().empty());
  for (int e = 0; e < 4; ++e) {
    const RoutedEdge& edge = sketch.result.edges[e];
    CHECK(distanceTo(boxAround(edge.tailLabel, size), edge.tailTip) < 15);
    CHECK(distance(edge.headLabel, edge.headTip) < distance(edge.headLabel, edge.tailTip));
    CHECK(sketch.edgeMeets(e, grown(boxAround(edge.headLabel, size), 25)));
  }
}

TEST_CASE("an end label goes where its author says, unless that covers something") {
  Sketch sketch;
  const int top = sketch.node({100, 100});
  Edge& edge = sketch.edge(top, sketch.node({100, 300}));
  edge.head.label = {10, 10};
  edge.labelDistance = 4;

  edge.labelAngle = 60;  // anticlockwise from the edge, which leaves its head upwards
  place(sketch);
  CHECK(sketch.result.edges[0].headLabel.x == Approx(100 - 34.641));
  CHECK(sketch.result.edges[0].headLabel.y == Approx(282 - 20));

  edge.labelAngle = 180;
  edge.labelDistance = 2;
  place(sketch);
  CHECK(sketch.faults().empty());
  CHECK_FALSE(sketch.edgeMeets(0, boxAround(sketch.result.edges[0].headLabel, {10, 10})));
}

TEST_CASE("a node's outer label prefers the top left, and gives way to nodes and edges") {
  Sketch sketch;
  const int owner = sketch.node({200, 200});
  sketch.problem.nodes[owner].outerLabel = {30, 15};
  place(sketch);
  CHECK((sketch.result.nodes[owner].outerLabel == Point{157, 173.5}));

  sketch.node({135, 170});
  const int above = sketch.node({240, 50});
  sketch.edge(above, sketch.node({240, 350}));
  place(sketch);
  const Box label = boxAround(sketch.result.nodes[owner].outerLabel, {30, 15});
  CHECK(sketch.faults().empty());
  CHECK_FALSE(sketch.edgeMeets(0, label));
  CHECK(overlap(label, grown(sketch.box(owner), 2)));
}

TEST_CASE("labels never cover each other, however many want one place") {
  Sketch sketch;
  sketch.node({5000, 5000});
  sketch.node({5000, 5072});
  for (int i = 0; i < 200; ++i) sketch.edge(0, 1).outerLabel = {30, 15};
  place(sketch);
  CHECK(sketch.faults().empty());
}
