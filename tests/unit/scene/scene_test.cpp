#include "../../support/catch.hpp"
#include "../../support/drawn.hpp"
#include "scene/areas.hpp"

using namespace sugi;
using namespace sugi::testing;
using scene::GroupKind;

namespace {

std::string idsOf(const std::string& statements) {
  const Drawn drawn(statements);
  std::string ids;
  for (const scene::Group& group : drawn.scene.groups) ids.append(ids.empty() ? "" : " ").append(group.id);
  return ids;
}

// Each mark as its kind's letter, then its fill and stroke.
std::string paintOf(const std::string& statements, GroupKind kind) {
  const Drawn drawn(statements);
  const auto name = [&drawn](int index) -> std::string {
    if (index == kNone) return "-";
    const scene::Paint& paint = drawn.scene.paints[index];
    if (paint.gradient != kNone) return "gradient";
    return paint.name.empty() ? spelled(paint.colour) : std::string(paint.name);
  };
  std::string all;
  for (const scene::Mark& mark : drawn.marks(kind)) {
    all += std::string(all.empty() ? "" : ", ") + "PLECTI()"[static_cast<int>(mark.kind)] + " " +
           name(mark.fill) + " " + name(mark.stroke);
  }
  return all;
}

std::string nodePaint(const std::string& attributes) {
  return paintOf("a [label=\"\" " + attributes + "]", GroupKind::Node);
}
std::string edgePaint(const std::string& attributes) {
  return paintOf("a -> b [" + attributes + "]", GroupKind::Edge);
}
std::string clusterPaint(const std::string& attributes) {
  return paintOf("subgraph cluster { " + attributes + " a }", GroupKind::Cluster);
}

// One edge, which runs straight down from (0, 0) to a tip at (0, 100).
struct UprightEdge : Measured {
  explicit UprightEdge(const std::string& attributes) : Measured("a -> b [" + attributes + "]") {
    layout::Result result;
    result.nodes.resize(2);
    const double end = 100 - problem.edges[0].head.arrow;
    result.points = {{0, 0}, {0, end / 3}, {0, end * 2 / 3}, {0, end}};
    result.edges.resize(1);
    result.edges[0].pointCount = 4;
    result.edges[0].headTip = {0, 100};
    scene = scene::compose(diagram, result, reporter);
  }

  [[nodiscard]] std::string points(int index) const {
    std::string all;
    for (const Point point : scene.pointsOf(scene.marksOf(scene.groups.back())[index].points)) {
      all += (all.empty() ? "" : ", ") + spelled({point.x, point.y});
    }
    return all;
  }

  scene::Scene scene;
};

}  // namespace

TEST_CASE("groups come in dot's order") {
  const std::string graph = "a; b; c; z; a -> c; a -> b; subgraph cluster_empty {} subgraph cluster_x { z }";
  CHECK(idsOf(graph) == "graph0 clust2 node1 node2 edge2 node3 edge1 node4");
  CHECK(idsOf("outputorder=edgesfirst " + graph) == "graph0 clust2 edge2 edge1 node1 node2 node3 node4");
  CHECK(idsOf("outputorder=nodesfirst " + graph) == "graph0 clust2 node1 node2 node3 node4 edge2 edge1");
  CHECK(idsOf("id=fig subgraph cluster { a } b [id=mine]") == "fig fig_clust1 fig_node1 mine");
}

TEST_CASE("nodes are painted as their style says") {
  CHECK(nodePaint("") == "E - black");
  CHECK(nodePaint("style=invis").empty());
  CHECK(nodePaint("style=filled") == "E lightgrey black");
  CHECK(nodePaint("style=filled color=red peripheries=2") == "E red red, E - red");
  CHECK(nodePaint("fillcolor=red") == "E - black");
  CHECK(nodePaint("shape=point") == "E black black");
  CHECK(nodePaint("shape=none").empty());
  CHECK(nodePaint("shape=none style=filled fillcolor=grey75") == "P #bfbfbf -");
  CHECK(nodePaint("shape=box style=\"rounded,filled\" fillcolor=\"red:blue\"") == "C gradient black");
  CHECK(nodePaint("shape=box style=striped fillcolor=\"red:blue\"") == "P red -, P blue -, P - black");
  CHECK(nodePaint("style=wedged fillcolor=\"red:blue\"") == "C red -, C blue -, E - black");
  CHECK(nodePaint("shape=Mcircle") == "E - black, L - black, L - black");
  CHECK(nodePaint("shape=Mrecord label=\"a|b\" color=red fontcolor=blue") ==
        "C - red, L - red, T blue -, T blue -");
  CHECK(
      nodePaint(
          R"(shape=plain color=red label=<<table bgcolor="tan"><tr><td color="blue" sides="lr" href="x">y</td></tr></table>>)") ==
      "P tan -, ( - -, L - blue, L - blue, T black -, ) - -, P - red");
}

TEST_CASE("clusters and edges are painted as their style says") {
  CHECK(clusterPaint("") == "P - black");
  CHECK(clusterPaint("bgcolor=tan pencolor=red color=blue") == "P tan red");
  CHECK(clusterPaint("style=\"filled,rounded\" color=blue peripheries=0") == "C blue -");
  CHECK(edgePaint("color=red arrowhead=empty") == "C - red, P - red");
  CHECK(edgePaint("color=\"red:blue\" dir=both") == "C - red, C - blue, P blue blue, P red red");
  CHECK(edgePaint("color=\"red;.5:blue\" dir=both") == "C - red, C - blue, P red red, P blue blue");
  CHECK(edgePaint("style=tapered fillcolor=red") == "P black -, P red black");
  CHECK(edgePaint("dir=none label=x decorate=true") == "C - black, T black -, L - black");
}

TEST_CASE("every shape stays within its node, but for tabs and lugs") {
  for (const std::string shape :
       {"box", "egg", "triangle", "invhouse", "star", "cylinder", "note", "box3d", "cds", "rarrow",
        "lpromoter", "underline", "Mdiamond", "tripleoctagon", "Mrecord", "tab", "folder", "component"}) {
    INFO(shape);
    const Drawn drawn("a [shape=" + shape + " style=filled]");
    const double allowance = shape == "tab" || shape == "folder" || shape == "component" ? 4.01 : 0.01;
    Box drawing = kNoBox;
    for (const scene::Mark& mark : drawn.marks(GroupKind::Node))
      drawing = united(drawing, drawn.bounds(mark));
    const Box room = grown(drawn.scene.nodes[0].box, allowance);
    CHECK(spelled(united(room, drawing)) == spelled(room));
    CHECK(width(drawing) >= width(drawn.scene.nodes[0].box) - 0.01);
  }
}

TEST_CASE("arrowheads have dot's proportions") {
  CHECK(UprightEdge("").points(1) == "3.5 90, 0 100, -3.5 90");
  CHECK(UprightEdge("arrowhead=rinv arrowsize=2").points(1) == "0 100, 0 80, -7 100");
  CHECK(UprightEdge("arrowhead=diamond").points(1) == "0 88, -4 94, 0 100, 4 94");
  CHECK(UprightEdge("arrowhead=noneodot").points(2) == "0 91, 4 4");
  CHECK(UprightEdge("penwidth=2").points(1) == "3.5 88.5, 0 98.5, -3.5 88.5");
  CHECK(UprightEdge("penwidth=8").points(1) == "7 87, 0 97, -7 87");
}

TEST_CASE("the line of an edge is divided, doubled or tapered") {
  const UprightEdge divided("dir=none color=\"red;0.25:blue\"");
  CHECK(divided.points(0) == "0 0, 0 8.3, 0 16.7, 0 25");
  CHECK(divided.points(1) == "0 25, 0 50, 0 75, 0 100");
  CHECK(UprightEdge("dir=none color=\"red:blue\"").points(1) == "1 0, 1 33.3, 1 66.7, 1 100");
  CHECK(UprightEdge("arrowhead=none style=tapered penwidth=7").points(0) ==
        "3.5 0, 2 50, 0.5 100, -0.5 100, -2 50, -3.5 0");
}

TEST_CASE("a gradient spans its node at its angle") {
  const Drawn drawn("a [shape=box style=filled fillcolor=\"red;0.3:blue\" gradientangle=90]");
  const scene::Gradient& gradient = drawn.scene.gradients.at(0);
  CHECK(spelled({gradient.start.x, gradient.start.y, gradient.end.x, gradient.end.y, gradient.fromOffset,
                 gradient.toOffset}) == "27 36 27 0 0.3 0.3");
}

TEST_CASE("the graph's label gets a band of its own") {
  const Drawn below("label=vector a");
  CHECK(spelled(below.scene.page.size) + ", " + spelled(below.scene.label) == "54 55, 11.5 40 42.5 51");
  const Drawn above("label=vectorvector labelloc=t a");
  CHECK(spelled(above.scene.nodes[0].box) == "12 19 66 55");
  CHECK(spelled(Drawn("label=b labeljust=r a").scene.label) == "39 40 46 51");
}

TEST_CASE("the page is padded, scaled and turned") {
  CHECK(spelled(Drawn("a -> b").scene.page.extent()) == "62 116");
  CHECK(spelled(Drawn("size=0.5 a -> b").scene.page.extent()) == "19.2 36");
  CHECK(spelled(Drawn("size=\"9,9\" pad=\"1,0\" a -> b").scene.page.extent()) == "198 108");
  CHECK(spelled(Drawn("size=\"9,9!\" pad=0 a -> b").scene.page.extent()) == "324 648");
  const Drawn turned("rotate=90 dpi=200 margin=1 bgcolor=transparent a -> b");
  const scene::Page& page = turned.scene.page;
  CHECK(spelled(page.extent()) == "116 62");
  CHECK(spelled({page.place({0, 0}).x, page.place({0, 0}).y, page.dpi, page.margin.value().width}) ==
        "4 58 200 72");
  CHECK(page.background == kNone);
}

TEST_CASE("a width limit that cannot be met is reported") {
  CHECK(mentions(Drawn("maxwidth=100 label=\"" + std::string(80, 'x') + "\" a").warnings(),
                 "maxwidth cannot be met"));
  CHECK(Drawn("maxwidth=100 a").warnings().empty());
}

TEST_CASE("a ratio that gives way to the width limit is reported") {
  CHECK(mentions(Drawn("maxwidth=200 ratio=0.1 a -> { b c }").warnings(), "ratio is not met"));
  CHECK(Drawn("maxwidth=2000 ratio=0.1 a -> { b c }").warnings().empty());
  CHECK(Drawn("maxwidth=200 ratio=3 a -> { b c }").warnings().empty());
}

TEST_CASE("inner areas come before those round them") {
  const Drawn drawn(R"(URL=g subgraph cluster_a { subgraph cluster_b { c [shape=circle] } } node [URL=n] e
      t [shape=plain label=<<table><tr><td href="cell">x</td></tr></table>>] o [shape=circle]
      e -> t [URL=line label=x])");
  Cancellation never;
  const scene::Areas areas = scene::areasOf(drawn.scene, never);
  std::string order;
  for (const scene::Area& area : areas.areas) {
    order.append(drawn.scene.links[area.link].id).append({':', "RCP"[static_cast<int>(area.shape)], ' '});
  }
  CHECK(order == "node2:P node3_0:R node3:R edge1:P edge1-label:R node4:C clust2:R clust1:R graph0:R ");
  CHECK(areas.areas[0].points.count == 20);
}

TEST_CASE("composing polls for cancellation once for so many points") {
  const Measured measured("node [shape=polygon sides=100 peripheries=100 label=\"\"] a b c d e f g h i j");
  const layout::Result result = layout::arrange(measured.problem);
  Reporter reporter;
  std::int64_t polls = 0;
  const scene::Scene scene =
      scene::compose(measured.diagram, result, reporter, Cancellation([&] { return ++polls < 0; }));
  REQUIRE(scene.points.size() >= 100'000);
  CHECK(polls == std::ssize(scene.points) / Cancellation::kStepsPerPoll);
  CHECK_THROWS_AS(scene::compose(measured.diagram, result, reporter, Cancellation([] { return true; })),
                  Cancelled);
}

TEST_CASE("an edge is left out behind a title that cannot slide aside, but only behind words") {
  const auto strokesUnder = [](const std::string& title) {
    return paintOf("subgraph cluster_x { label=" + title + "; b } a -> b [arrowhead=none]", GroupKind::Edge);
  };
  CHECK(strokesUnder("\"a title that fills its box\"") == "C - black, C - black");
  CHECK(strokesUnder("i") == "C - black");
  CHECK(strokesUnder("<<table><tr><td width='150'></td></tr></table>>") == "C - black");
}

TEST_CASE("concentrate draws equal edges once, and opposite ones as one line with two heads") {
  for (const std::string ranks : {"", "{ rank=same; a; b }"}) {
    const Drawn drawn("concentrate=true; a -> b; a -> b; b -> a; a -> b [color=red]; a -> b [label=own]" +
                      ranks);
    CHECK(drawn.marks(GroupKind::Edge, 0).size() == 3);
    CHECK(drawn.marks(GroupKind::Edge, 1).empty());
    CHECK(drawn.marks(GroupKind::Edge, 2).empty());
    CHECK(drawn.marks(GroupKind::Edge, 3).size() == 2);
    CHECK(drawn.marks(GroupKind::Edge, 4).size() == 3);
  }
}

TEST_CASE("the strands of a colour list are two points apart, or their width") {
  for (const auto& [width, pitch] : {std::pair{"1", 2.0}, std::pair{"2", 2.0}, std::pair{"5", 5.0}}) {
    const Drawn drawn(std::string("a -> b [color=\"red:blue\" penwidth=") + width + "]");
    const std::vector<scene::Mark> marks = drawn.marks(GroupKind::Edge);
    CHECK(std::abs(drawn.bounds(marks.at(0)).left - drawn.bounds(marks.at(1)).left) == Approx(pitch));
  }
}

TEST_CASE("a caption that is wider than its node gets room of its own") {
  const Drawn drawn(
      R"(node [shape=none fixedsize=true width=0.5] top -> {"a caption of some length" "and another beside it"})");
  const double caption = drawn.diagram.nodes[1].label.size.width;
  CHECK(centre(drawn.scene.nodes[2].box).x - centre(drawn.scene.nodes[1].box).x > caption);
  CHECK(centre(drawn.scene.nodes[1].box).x >= caption / 2);
  CHECK(width(drawn.scene.nodes[1].box) == Approx(36));
}
