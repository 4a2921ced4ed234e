#include <sstream>

#include "sugi/sugi.h"
#include "sugi/sugi.hpp"
#include "support/catch.hpp"

namespace {

using sugi::Geometry;

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string placeOf(const Geometry::Object* object) {
  REQUIRE(object != nullptr);
  const auto [line, column, endLine, endColumn] = object->source;
  std::ostringstream text;
  text << line << ':' << column << '-' << endLine << ':' << endColumn;
  return text.str();
}

TEST_CASE("the transform leads to the pixels of the image map") {
  const std::string page =
      GENERATE("", "pad=1 dpi=200", "size=0.5 margin=1", "rotate=90 label=title", "size=\"9!\"");
  INFO(page);
  const sugi::Drawing drawing = sugi::draw("digraph { " + page + " a -> { b c }; c [shape=box URL=c] }");
  const Geometry geometry = drawing.geometry();
  const sugi::Box box = geometry.node("c")->box;
  const sugi::Point one = geometry.toPixels({box.left, box.top});
  const sugi::Point other = geometry.toPixels({box.right, box.bottom});

  const std::string map = drawing.render("cmapx").bytes;
  std::istringstream coordinates(map.substr(map.find("coords=\"") + 8));
  for (const double expected : {std::min(one.x, other.x), std::min(one.y, other.y), std::max(one.x, other.x),
                                std::max(one.y, other.y)}) {
    double mapped = 0;
    (coordinates >> mapped).ignore();
    CHECK(std::abs(mapped - expected) <= 1);
  }
  const std::string png = drawing.render("png").bytes;
  const auto side = [&](int at) { return (png[at] & 255) * 256 + (png[at + 1] & 255); };
  CHECK((geometry.pixels.width == side(18) && geometry.pixels.height == side(22)));
}

TEST_CASE("the geometry has fields, cells, labels, tips and clusters") {
  const Geometry geometry = sugi::draw(R"(digraph { rankdir=LR
    subgraph cluster_o { subgraph cluster_i { r [shape=record label="<p>x|y" id=record] } label=O }
    t [shape=plain label=<<table><tr><td>1</td><td port="q">2</td></tr></table>>]; hidden [style=invis]
    r:p -> t:q [label=L headlabel=H] })")
                                .geometry();
  CHECK(geometry.direction == sugi::Direction::Right);
  const Geometry::Node& record = *geometry.node("r");
  const Geometry::Node& table = *geometry.node("t");
  REQUIRE((record.fields.size() == 2 && table.fields.size() == 2));
  CHECK((record.fields[0].port == "p" && table.fields[0].port.empty() && table.fields[1].port == "q"));
  CHECK(record.fields[0].box.bottom == record.fields[1].box.top);
  CHECK((table.box.left < table.fields[0].box.left && table.fields[1].box.right < table.box.right));
  CHECK(record.id == "record");
  CHECK((record.order == 2 && geometry.node("hidden")->order == -1));

  const Geometry::Cluster& inner = geometry.clusters.at(record.cluster);
  CHECK((inner.name == "cluster_i" && &geometry.clusters.at(inner.parent) == geometry.cluster("cluster_o")));
  CHECK((inner.box.left < record.box.left && inner.title.right == 0));
  CHECK(geometry.cluster("cluster_o")->title.right > 0);

  const Geometry::Edge& edge = *geometry.edge("r", "t");
  CHECK((edge.curve.size() % 3 == 1 && edge.tailTip.x == edge.curve.front().x));
  CHECK(std::hypot(edge.headTip.x - edge.curve.back().x, edge.headTip.y - edge.curve.back().y) > 9);
  CHECK((edge.label.left > record.box.right && edge.headLabel.right > 0 && edge.tailLabel.right == 0));
  CHECK((geometry.edge("t", "r") == nullptr && geometry.node("z") == nullptr));
  CHECK(sugi::draw("digraph { -> }").geometry().nodes.empty());
}

TEST_CASE("each object has the place of its most telling statement") {
  const Geometry geometry = sugi::draw(
                                "strict digraph {\r\n"
                                "\"é\" -> b:n -> c // d\r\n"
                                "c; c [color=red]; c [shape=box] \r\n"
                                "d [label=1] d [label=2] d [color=red]\r\n"
                                "subgraph cluster_a { e } subgraph cluster_a {\r\nlabel=A }\r\n"
                                "{ e } -> d; e -> d [label=2]\r\n" +
                                std::string(500, ' ') + "<f> }")
                                .geometry();
  CHECK(placeOf(geometry.node("é")) == "2:1-2:4");
  CHECK(placeOf(geometry.node("b")) == "2:8-2:9");
  CHECK(placeOf(geometry.node("c")) == "3:4-3:17");
  CHECK(placeOf(geometry.node("d")) == "4:13-4:24");
  CHECK(placeOf(geometry.node("e")) == "5:22-5:23");
  CHECK(placeOf(geometry.node("f")) == "8:501-8:504");
  CHECK(placeOf(geometry.edge("b", "c")) == "2:1-2:16");
  CHECK(placeOf(geometry.edge("e", "d")) == "7:13-7:29");
  CHECK(placeOf(geometry.cluster("cluster_a")) == "5:26-6:10");
}

TEST_CASE("C: the geometry is that of C++, and outlives its drawing") {
  const std::string_view dot =
      "digraph { dpi=144; subgraph cluster_c { a [shape=record label=\"x|<p>y\"] } a -> b }";
  const Geometry expected = sugi::draw(dot).geometry();
  sugi_drawing* drawing = sugi_draw(dot.data(), dot.size(), nullptr);
  sugi_geometry* geometry = sugi_drawing_geometry(drawing);
  sugi_drawing_free(drawing);

  CHECK(sugi_geometry_page(geometry)->to_pixels[0] == 2);
  const sugi_node* node = sugi_geometry_find_node(geometry, "a");
  REQUIRE((node == sugi_geometry_node(geometry, 0) && node->field_count == 2));
  CHECK(node->fields[1].port == std::string("p"));
  CHECK(node->fields[1].box.left == expected.nodes[0].fields[1].box.left);
  CHECK(node->object.column == 41);
  const sugi_edge* edge = sugi_geometry_find_edge(geometry, "a", "b");
  REQUIRE(edge->point_count == expected.edges[0].curve.size());
  CHECK(edge->curve[edge->point_count - 1].y == expected.edges[0].curve.back().y);
  CHECK(sugi_geometry_find_cluster(geometry, "cluster_c")->box.bottom == expected.clusters[0].box.bottom);
  CHECK((sugi_geometry_edge(geometry, 1) == nullptr && sugi_geometry_find_node(geometry, "z") == nullptr));
  sugi_geometry_free(geometry);
}

TEST_CASE("the text after the first graph is read") {
  const sugi::Output cut = sugi::convert("digraph { a }\n b }", "svg");
  CHECK((!cut.ok && contains(cut.bytes, ">a<")));
  CHECK((cut.diagnostics.at(0).line == 2 && cut.diagnostics.at(0).column == 2));
  const sugi::Output two = sugi::convert("digraph { a }\ngraph { b }\ngraph { c }", "svg");
  REQUIRE((two.ok && two.diagnostics.size() == 1));
  CHECK(sugi::describe(two.diagnostics[0]) == "Warning: line 2:1: only the first graph is drawn\n");
  CHECK(sugi::convert("digraph { a }; // done\n", "svg").diagnostics.empty());
}

TEST_CASE("the builder takes literal text") {
  const std::string text = R"(C:\new\N {a|b} <c> &lt;)";
  const std::string shown = R"(C:\new\N {a|b} &lt;c&gt; &amp;lt;)";
  for (const char* shape : {"box", "record"}) {
    sugi::Graph named;
    named.node(text, {{"shape", shape}});
    CHECK(contains(sugi::convert(named, "svg").bytes, '>' + shown + "</text>"));

    sugi::Graph labelled;
    labelled.node("a", {{"shape", shape},
                        {.name = "label", .value = text, .literal = true},
                        {.name = "tooltip", .value = text, .literal = true}});
    const std::string svg = sugi::convert(labelled, "svg").bytes;
    CHECK(contains(svg, '>' + shown + "</text>"));
    CHECK(contains(svg, "xlink:title=\"" + shown + '"'));
    CHECK(contains(sugi::convert(sugi::convert(labelled, "canon").bytes, "svg").bytes,
                   '>' + shown + "</text>"));
  }
}

TEST_CASE("a warning about a built graph names its node, edge or cluster, once") {
  sugi::Graph graph;
  graph.set({{"bgcolor", "wite"}});
  graph.node("a", {{"color", "blu"}}, graph.cluster("c", {{"style", "wavy"}}));
  graph.node("b", {{"color", "blu"}, {"fixedsize", "true"}, {"label", std::string(30, 'w')}});
  graph.edge("a", "b", {{"arrowhead", "spear"}});
  std::vector<std::string> messages;
  const sugi::Drawing drawing = sugi::draw(graph);
  for (const sugi::Diagnostic& diagnostic : drawing.diagnostics()) messages.push_back(diagnostic.message);
  CHECK(messages ==
        std::vector<std::string>{R"(unknown colour "wite")", R"(node "a": unknown colour "blu")",
                                 R"(the label of node "b" is larger than its fixed size)",
                                 R"(subgraph "c": unknown style "wavy" is ignored)",
                                 R"(edge from "a" to "b": unknown arrow "spear" is drawn as a normal one)"});
}

}  // namespace
