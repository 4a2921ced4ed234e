// The tests of the npm package try each field of a diagram. These show that C++ and C name the same ones.
#include "sugi/layout.hpp"
#include "sugi/sugi.h"
#include "support/catch.hpp"

namespace {

TEST_CASE("a diagram can ask for an order, ranks, end labels and a cluster's border") {
  sugi::Diagram diagram;
  diagram.nodes.assign(7, {.size = {60, 30}});
  for (const auto& [tail, head] : {std::pair{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 5}, {4, 5}, {2, 6}})
    diagram.edges.push_back({.tail = tail, .head = head});
  diagram.nodes[0].edgeOrder = sugi::EdgeOrder::Out;
  diagram.nodes[5].rank = sugi::Rank::Sink;
  diagram.clusters.emplace_back();
  diagram.nodes[6].cluster = 0;
  diagram.edges[6].headCluster = 0;
  diagram.edges[5].headLabel = {10, 10};

  const sugi::Layout layout = sugi::layOut(diagram);
  REQUIRE(layout.ok);
  for (int child = 1; child < 4; ++child) CHECK(layout.nodes[child].x < layout.nodes[child + 1].x);
  CHECK(layout.nodes[5].y > layout.nodes[6].y);
  CHECK(std::abs(layout.edges[6].headTip.y - layout.clusters[0].box.top) < 0.01);
  CHECK(std::abs(layout.edges[5].headLabel.y - layout.edges[5].headTip.y) < 20);

  diagram.edges[6].tailCluster = 0;
  CHECK(sugi::layOut(diagram).diagnostics.at(0).message.starts_with("edges[6].tailCluster must hold"));
}

TEST_CASE("C: a layout tells the direction that it took, and edges leave by the side asked for") {
  sugi_diagram* diagram = sugi_diagram_new();
  for (int node = 0; node < 6; ++node) sugi_diagram_node(diagram, 120, 30, -1);
  for (int node = 1; node < 6; ++node) sugi_diagram_edge(diagram, node - 1, node);
  const double right = SUGI_RIGHT;
  const double sides[] = {SUGI_SIDE_BOTTOM, SUGI_SIDE_ANY};
  sugi_diagram_set(diagram, SUGI_DIAGRAM_DIRECTION, 0, &right, 1);
  sugi_diagram_set(diagram, SUGI_EDGE_SIDES, 0, sides, 2);

  for (const auto& [width, direction] : {std::pair{0.0, SUGI_RIGHT}, {600.0, SUGI_DOWN}}) {
    sugi_diagram_set(diagram, SUGI_DIAGRAM_MAX_WIDTH, 0, &width, 1);
    sugi_layout* layout = sugi_lay_out(diagram, nullptr);
    CHECK(sugi_layout_direction(layout) == direction);
    sugi_point centre{};
    sugi_point tip{};
    sugi_layout_get(layout, SUGI_PLACE_NODE, 0, &centre, 1);
    sugi_layout_get(layout, SUGI_PLACE_TIPS, 0, &tip, 1);
    CHECK(std::abs(tip.y - centre.y - 15) < 0.01);
    sugi_layout_free(layout);
  }
  sugi_diagram_free(diagram);
}

}  // namespace
