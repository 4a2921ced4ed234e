// Lanes, directions, wrapping, docks, least sizes and edges to clusters, from their attributes to the scene.
#include "support/catch.hpp"
#include "support/drawn.hpp"

using namespace sugi;
using namespace sugi::testing;

namespace {

struct Diagram : Drawn {
  using Drawn::Drawn;

  // Of a node or cluster.
  [[nodiscard]] Box box(std::string_view name) const {
    for (const scene::Cluster& cluster : scene.clusters) {
      if (cluster.name == name && cluster.drawn) return cluster.box;
    }
    for (const scene::Node& node : scene.nodes) {
      if (node.name == name) return node.box;
    }
    FAIL("nothing is named " << name);
    return {};
  }
  [[nodiscard]] Point at(std::string_view name) const { return centre(box(name)); }
};

std::string linesOf(const std::string& attributes) {
  const Measured measured("a [shape=box " + attributes + "]");
  CHECK(measured.warnings().empty());
  return measured.words(measured.diagram.nodes[0].label);
}

}  // namespace

TEST_CASE("wrap makes balanced lines, and keeps written breaks and long words") {
  CHECK(linesOf("wrap=1.5 label=\"vector vector vector vector\"") == "vector vector|vector vector");
  CHECK(linesOf("wrap=true width=0.75 label=\"vector  vector\"") == "vector|vector");
  CHECK(linesOf("wrap=1 label=\"a\\nvector vector vector b\"") == "a|vector vector|vector b");
  CHECK(linesOf("wrap=0.1 label=\"vector a&nbsp;b\"") == "vector|a\u00a0b");
  CHECK(linesOf("wrap=0.01 label=\"   \"") == "   ");
  CHECK(linesOf("wrap=false width=0.1 label=\"vector vector\"") == "vector vector");
  CHECK(mentions(Measured("a [wrap=wide]").warnings(), "a length in inches"));
}

TEST_CASE("wrap breaks between East Asian characters, but not before a full stop") {
  CHECK(linesOf("wrap=0.3 label=\"日本語文\"") == "日本|語文");
  CHECK(linesOf("wrap=0.01 label=\"「日本。\"") == "「日|本。");
}

TEST_CASE("wrap works in fields and cells, which share the width") {
  CHECK(linesOf("shape=record wrap=true width=1.5 label=\"vector vector|b\"") == "vector|vector|b");
  CHECK(linesOf("shape=record wrap=true width=1.5 label=\"{vector vector|b}\"") == "vector vector|b");
  CHECK(linesOf("wrap=0.6 label=<vec<b>tor vec</b>tor>") == "vec|tor|vec|tor");
  CHECK(linesOf("wrap=9 label=<<table><tr><td width=\"40\">vector vector</td><td>a b</td></tr></table>>") ==
        "vector|vector|a b");
}

TEST_CASE("wrap on a graph or cluster is for its own label") {
  const Measured measured(
      "wrap=0.1 label=\"a b\" subgraph cluster_x { n [label=\"c d\"] } n -> m [label=\"e f\" wrap=0.1]");
  CHECK(measured.words(measured.diagram.look.label) == "a|b");
  CHECK(measured.words(measured.diagram.clusters[0].label) == "a b");
  CHECK(measured.words(measured.diagram.nodes[0].label) == "c d");
  CHECK(measured.words(measured.diagram.edgeTexts[0].label.label) == "e|f");
}

TEST_CASE("swimlanes touch in written order, an empty one too, and are not inherited") {
  const Diagram drawn(
      "lanes=true; c -> a; subgraph cluster_1 { a; subgraph cluster_in { b } } subgraph cluster_2 {}"
      "subgraph cluster_3 { c } a -> b");
  CHECK(drawn.box("cluster_1").right == drawn.box("cluster_2").left);
  CHECK(drawn.box("cluster_2").right == drawn.box("cluster_3").left);
  CHECK(height(drawn.box("cluster_2")) == height(drawn.box("cluster_1")));
  CHECK(drawn.box("cluster_in").top > drawn.box("a").bottom);
  CHECK(drawn.at("c").y < drawn.at("a").y);
}

TEST_CASE("a cluster's rankdir counts only with clusterdir, and turns its records") {
  const std::string statements =
      "subgraph cluster_x { rankdir=LR; a -> b; b [shape=record label=\"1|2|3\"] } c -> a";
  const Diagram plain(statements);
  CHECK(plain.at("a").y < plain.at("b").y);
  const Diagram turned("clusterdir=true;" + statements);
  CHECK(turned.at("a").y == turned.at("b").y);
  CHECK(turned.at("a").x < turned.at("b").x);
  CHECK(height(turned.box("b")) > height(plain.box("b")));
}

TEST_CASE("what cannot hold gets one warning") {
  const std::string two = "subgraph cluster_x { dock=none; a } subgraph cluster_y { b } {rank=same a b}";
  CHECK(Drawn("clusterdir=true subgraph cluster_x { rankdir=LR }" + two).warnings() ==
        "rankdir of the cluster \"cluster_x\" is ignored, since a rank group reaches across its border\n");
  CHECK(Drawn("lanes=across " + two).warnings() ==
        "lanes of the graph is ignored, since a rank group contradicts the order of its bands\n");
  CHECK(
      Drawn(two + "subgraph cluster_y { dock=s }").warnings() ==
      "dock of the cluster \"cluster_y\" is ignored, since a rank group ties it to the rest of the graph\n");
  CHECK(Drawn(two + "a [dock=n]").warnings() ==
        "dock of node \"a\" is ignored, since it lies in a cluster\n");
}

TEST_CASE("a docked legend takes no rank, and passes its dock to no subgraph") {
  const Diagram drawn("a -> b [minlen=3] subgraph cluster_key { dock=w; subgraph cluster_in { c -> d } }");
  CHECK(drawn.warnings().empty());
  CHECK(drawn.box("cluster_key").right < drawn.box("a").left);
  CHECK(drawn.at("d").y - drawn.at("c").y == Approx(72));
}

TEST_CASE("a cluster's least size is not inherited, and an empty one keeps its place") {
  const Diagram drawn("width=9 subgraph cluster_a { a } subgraph cluster_e { width=1; height=2 } b");
  CHECK(width(drawn.box("cluster_a")) < 100);
  CHECK(spelled({width(drawn.box("cluster_e")), height(drawn.box("cluster_e"))}) == "72 144");
  CHECK(drawn.at("a").x < drawn.at("cluster_e").x);
  CHECK(drawn.at("cluster_e").x < drawn.at("b").x);
}

TEST_CASE("an edge to a cluster's name ranks all of it, and makes no node") {
  const std::string statements = "x -> cluster_a -> y; subgraph cluster_a { a -> b -> c; d }";
  for (const char* limit : {"", "maxwidth=100;"}) {
    const Diagram drawn("compound=true;" + (limit + statements));
    CHECK(drawn.graph.nodeCount() == 6);
    CHECK(drawn.box("x").bottom < drawn.box("cluster_a").top);
    CHECK(drawn.box("y").top > drawn.box("cluster_a").bottom);
    CHECK(contains(grown(drawn.box("cluster_a"), 0.1), *drawn.scene.edges[0].headTip));
    CHECK_FALSE(contains(grown(drawn.box("cluster_a"), -0.1), *drawn.scene.edges[0].headTip));
  }
  CHECK(Measured(statements).graph.nodeCount() == 7);
  CHECK(Measured("compound=true;" + statements + "cluster_a").graph.nodeCount() == 7);
}

TEST_CASE("an edge from a member to its own border stays inside") {
  const Diagram drawn("compound=true subgraph cluster_a { a -> b } b -> a [lhead=cluster_a]");
  CHECK(drawn.warnings().empty());
  CHECK(drawn.scene.edges[1].headTip->y == Approx(drawn.box("cluster_a").bottom));
  for (const Point point : drawn.scene.pointsOf(drawn.scene.edges[1].curve))
    CHECK(contains(drawn.box("cluster_a"), point));
}
