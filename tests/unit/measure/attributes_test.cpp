#include <fstream>
#include <map>

#include "base/decimal.hpp"
#include "measure/colours.hpp"
#include "support/catch.hpp"
#include "support/drawn.hpp"

using namespace sugi;
using namespace sugi::testing;

namespace {

std::string colourOf(std::string_view text, std::string_view scheme = "") {
  const std::optional<measure::Ink> ink = measure::parseColour(text, scheme);
  if (!ink) return "unknown";
  return spelled(ink->colour) + (ink->name.empty() ? "" : " ") + std::string(ink->name);
}

std::string refusalOf(const std::string& statements, Limits limits = {}) {
  try {
    const Measured graph(statements, false, limits);
  } catch (const Refusal& refusal) {
    return refusal.message;
  }
  return "";
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

// The text under each heading of the second level.
std::map<std::string, std::string> sectionsOfPage(const std::string& name) {
  std::ifstream page(SUGI_SOURCE_DIR "/docs/" + name);
  std::map<std::string, std::string> sections;
  std::string heading;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("## ")) heading = line.substr(3);
    sections[heading] += line + "\n";
  }
  return sections;
}

}  // namespace

TEST_CASE("the page of attributes agrees with the table") {
  const char* const headings[] = {"Honoured", "Accepted in silence", "Ignored with a warning",
                                  "Only in output", "Of other engines"};
  std::map<std::string, std::string> sections = sectionsOfPage("attributes.md");
  for (const model::AttrInfo& info : model::allAttrs()) {
    INFO(info.name);
    CHECK(model::findAttr(info.name) == info.id);
    const std::string name = "`" + std::string(info.name) + "`";
    const std::string row =
        "\n| " + name + " | " + std::string(info.owners) + " | " + std::string(info.reason);
    for (int support = 0; support < 5; ++support) {
      const bool tabled = support <= static_cast<int>(model::Support::Ignored);
      CHECK(mentions(sections[headings[support]], tabled ? row : name) ==
            (support == static_cast<int>(info.support)));
    }
  }
  CHECK(model::findAttr("Label") == model::Attr::Unknown);
}

TEST_CASE("only attributes that would change the picture warn, and once") {
  CHECK(Measured("overlap=false mclimit=2 mine=1 a [pos=\"1,2\" pin=true]").warnings().empty());
  CHECK(Measured("a [sortv=3] b [sortv=4]").warnings() ==
        "sortv is ignored: packed parts keep the order of the input\n");
  CHECK(
      Measured("a [shape=blob style=\"fancy,filled\" color=blu] a -> b [arrowhead=big dir=up]").warnings() ==
      "unknown style \"fancy\" is ignored\nunknown shape \"blob\" is drawn as a box\nunknown colour \"blu\"\n"
      "dir=\"up\" is ignored: expected one of forward, back, both, none\nunknown arrow \"big\" is drawn as a "
      "normal one\n");
}

TEST_CASE("decimals are read up to their end") {
  std::string_view text = " -1.25e2, .5e 7";
  CHECK(takeDecimal(text) == -125);
  CHECK_FALSE(takeDecimal(text));
  text.remove_prefix(1);
  CHECK(takeDecimal(text) == 0.5);
  CHECK(text == "e 7");
  text = "0.055 0e999 1e999";
  CHECK(takeDecimal(text) == 0.055);
  CHECK(takeDecimal(text) == 0);
  CHECK(takeDecimal(text) > kFar);
}

TEST_CASE("colours") {
  const std::pair<const char*, const char*> colours[] = {{"MidnightBlue", "#191970 midnightblue"},
                                                         {"light blue", "#add8e6 lightblue"},
                                                         {"grey75", "#bfbfbf"},
                                                         {"gray50", "#7f7f7f"},
                                                         {"steelblue1", "#63b8ff"},
                                                         {"yellow4", "#8b8b00"},
                                                         {"navyblue", "#000080"},
                                                         {"green", "#00ff00 green"},
                                                         {"/svg/green", "#008000 green"},
                                                         {"teal", "#008080 teal"},
                                                         {"#FF8000", "#ff8000"},
                                                         {"#ff800040", "#ff800040"},
                                                         {"#f80", "#ff8800"},
                                                         {"0.5,1,1", "#00ffff"},
                                                         {"0 1 1 0.5", "#ff00007f"},
                                                         {"/blues3/1", "#deebf7"},
                                                         {"/blues9/9", "#08306b"},
                                                         {"/paired12/12", "#b15928"},
                                                         {"/set13/3", "#4daf4a"},
                                                         {"/rdylgn11/11", "#006837"},
                                                         {"transparent", "#fffffe00 transparent"},
                                                         {"/blues3/4", "unknown"},
                                                         {"/blues10/1", "unknown"},
                                                         {"grey101", "unknown"},
                                                         {"red5", "unknown"},
                                                         {"#12345", "unknown"},
                                                         {"0.5 1", "unknown"},
                                                         {"", "unknown"}};
  for (const auto& [text, colour] : colours) {
    INFO(text);
    CHECK(colourOf(text) == colour);
  }
  CHECK(colourOf("2", "Accent3") == "#beaed4");
  CHECK(colourOf("red", "accent3") == "#ff0000 red");

  const std::vector<measure::Ink> inks = measure::parseColourList("red:green;0.5:blue", "").inks;
  CHECK(spelled({inks.at(0).share * 4, inks.at(1).share * 4, inks.at(2).share * 4}) == "1 2 1");
  CHECK(measure::parseColourList("red;0.9:blue;0.9", "").inks.at(1).share == Approx(0.1));
}

TEST_CASE("graph attributes reach layout") {
  const layout::Settings settings =
      Measured(R"(rankdir=RL splines=ortho nodesep=.5 ranksep="1 equally" effort=3
      concentrate=true packmode=array_c4 pack=20 maxwidth=500 size="4,2" ratio=fill)")
          .problem.settings;
  CHECK((settings.direction == layout::Direction::RightToLeft && settings.routing == layout::Routing::Ortho));
  CHECK(
      (settings.equalRanks && settings.concentrate && settings.packing.grid && settings.packing.columnMajor));
  CHECK(spelled({settings.nodeSeparation, settings.rankSeparation, settings.effort, settings.packing.margin,
                 1.0 * settings.packing.gridSize, settings.maxWidth, settings.aspect}) ==
        "36 72 3 20 4 492 0.5");
  CHECK(spelled(settings.stretchTo) == "288 144");
  CHECK(Measured("splines=false").problem.settings.routing == layout::Routing::Line);
  CHECK(Measured("splines=\"\"").problem.settings.routing == layout::Routing::None);
}

TEST_CASE("edges that may run together are told apart by their looks") {
  for (const std::string option : {"concentrate=true", "maxwidth=500"}) {
    const Measured graph(option + " a -> b; a -> c; a -> d [color=red]");
    CHECK(graph.problem.edges[0].look == graph.problem.edges[1].look);
    CHECK(graph.problem.edges[0].look != graph.problem.edges[2].look);
  }
}

TEST_CASE("edge attributes reach layout") {
  const Measured graph(
      R"(a -> b [weight=5 minlen=0 constraint=false style=invis dir=both arrowtail=odiamondtee
                                  arrowsize=2 headclip=false samehead=x label=vector taillabel=b labelfontsize=20]
                          c -> b [samehead=x arrowhead=none label=vector labelfloat=true])");
  const layout::Edge& first = graph.problem.edges[0];
  const layout::Edge& second = graph.problem.edges[1];
  CHECK(
      (first.weight == 5 && first.minLength == 0 && !first.constraint && !first.visible && !first.head.clip));
  CHECK(spelled({first.tail.arrow, first.head.arrow, second.tail.arrow, second.head.arrow}) == "34 20 0 0");
  CHECK((first.head.shared == second.head.shared && first.head.shared != kNone));
  CHECK(spelled(first.label) + ", " + spelled(first.tail.label) == "31 11, 13 22");
  CHECK(spelled(second.label) + ", " + spelled(second.outerLabel) == "0 0, 31 11");
}

TEST_CASE("ports name fields, cells and compass points") {
  const Measured graph(
      R"(a [shape=record label="<w> a|<Out> b"] t [shape=plain label=<<table><tr><td port="x:y"/></tr></table>>]
                          a:w -> a:out:se  a:n -> t:"x:y"  a:gone -> t:"x:y":c)");
  const std::vector<layout::Edge>& edges = graph.problem.edges;
  CHECK(spelled(edges[0].tail.port.value()) == "-27 -18 0 18");
  CHECK(edges[0].tail.compass == layout::Compass::Any);
  CHECK(spelled(edges[0].head.port.value()) == "0 -18 27 18");
  CHECK(edges[0].head.compass == layout::Compass::SE);
  CHECK((!edges[1].tail.port && edges[1].tail.compass == layout::Compass::N));
  CHECK(spelled(edges[1].head.port.value()) == "-3 -3 3 3");
  CHECK(spelled(graph.problem.nodes[1].table.value()) == "-6 -6 6 6");
  CHECK((!edges[2].tail.port && edges[2].head.port && edges[2].head.compass == layout::Compass::Centre));
  CHECK(graph.warnings() == "node \"a\" has no port \"gone\"\n");
}

TEST_CASE("a node is in the innermost of its first clusters, whatever its rank group") {
  const Measured graph(R"({ rank=same; a; subgraph cluster_x { b; subgraph y { cluster=true; c; b } d } }
                          subgraph Cluster_z { d; e; { rank=sink; e } })");
  std::vector<int> clusters;
  for (const layout::Node& node : graph.problem.nodes) clusters.push_back(node.cluster);
  CHECK(clusters == std::vector<int>{-1, 1, 1, 0, 2});
  CHECK(graph.problem.clusters[1].parent == 0);
  REQUIRE(graph.problem.rankGroups.size() == 2);
  CHECK(graph.problem.rankGroups[0].nodes == std::vector<int>{0, 1, 2, 3});
  CHECK((graph.problem.rankGroups[1].kind == layout::RankKind::Sink &&
         graph.problem.rankGroups[1].cluster == 2));
  CHECK(Measured("clusterrank=none subgraph cluster_x { a }").problem.clusters.empty());
}

TEST_CASE("a cluster's own rank counts if it is \"same\", or with newrank") {
  const std::string clusters =
      "subgraph cluster_x { rank=source a -> b } subgraph cluster_y { rank=same c d }";
  const Measured graph(clusters);
  REQUIRE(graph.problem.rankGroups.size() == 1);
  CHECK(graph.problem.rankGroups[0].nodes == std::vector<int>{2, 3});
  CHECK(Measured("newrank=true " + clusters).problem.rankGroups.size() == 2);
}

TEST_CASE("an edge stops at a cluster only if that holds this end") {
  const std::string edges =
      "subgraph cluster_x { a; b } c -> a [lhead=cluster_x] a -> b [lhead=cluster_x] a -> c "
      "[lhead=cluster_x]";
  const Measured graph("compound=true " + edges);
  CHECK(graph.problem.edges[0].head.cluster == 0);
  CHECK(graph.problem.edges[1].head.cluster == 0);
  CHECK(graph.problem.edges[2].head.cluster == kNone);
  CHECK(graph.reporter.diagnostics().size() == 1);
  CHECK(Measured(edges).problem.edges[0].head.cluster == kNone);
}

TEST_CASE("links keep their text, whole") {
  const std::string tooltip(40000, 'x');
  const Measured graph(R"(a [URL="list?sort=up&copy=1" tooltip=")" + tooltip +
                       R"("] b [href="q?a&amp;b=\N" label="one\ntwo"]
                          c [URL="\ref Name" tooltip="up\ndown" id="my\N"])");
  const std::vector<measure::Link>& links = graph.diagram.links;
  CHECK((links.at(0).href == "list?sort=up&copy=1" && links[0].tooltip == tooltip));
  CHECK((links.at(1).href == "q?a&b=b" && links[1].tooltip == "one\ntwo"));
  CHECK((links.at(2).href == "\\ref Name" && links[2].tooltip == "up\ndown" && links[2].id == "myc"));
}

TEST_CASE("script links are dropped on request, wherever they stand") {
  const std::string statements =
      R"(URL="javascript:x" stylesheet="data:text/css,x" a [URL=" Java&#9;Script&#58;x"]
      "vbscript:x" [href="\N"] b [label=<<table><tr><td href="DATA:text/html,x"/></tr></table>>]
      a -> b [headURL="javascript:x"] c [URL="docs/javascript:intro"])";
  CHECK(Measured(statements).diagram.links.size() == 6);
  const Measured safe(statements, true);
  REQUIRE(safe.diagram.links.size() == 1);
  CHECK(safe.diagram.links[0].href == "docs/javascript:intro");
  CHECK(safe.diagram.look.svg.stylesheet.empty());
}

TEST_CASE("layerselect hides the other layers") {
  const Measured graph(
      R"(layers="base:plus:pro" layerselect=plus a [layer="base:pro"] b [layer=pro] c [layer=2] d
                          a -> c  b -> d [layer="1,pro"])");
  std::vector<bool> visible;
  for (const measure::NodeLook& node : graph.diagram.nodes) visible.push_back(node.visible);
  CHECK(visible == std::vector<bool>{true, false, true, false});
  CHECK((graph.diagram.edges[0].selected && !graph.diagram.edges[1].selected));
}

TEST_CASE("absurd values are clamped, with a message that names the limit") {
  const Measured graph(
      R"(a [shape=box width="1e30" height=NaN] b [peripheries=1000000 shape=polygon sides=99999]
      c [label=<<table><tr><td colspan="65535"/></tr></table>>] a -> b [minlen=1000000000 weight=-3])");
  CHECK(spelled(graph.problem.nodes[0].size) == "1000000 36");
  CHECK((graph.problem.edges[0].minLength == 1000 && graph.problem.edges[0].weight == 0));
  CHECK(graph.warnings() ==
        "width=\"1e30\" is lowered to the limit of 13888 (limit: coordinate)\nheight=\"NaN\" is ignored: "
        "expected a number\n"
        "peripheries=\"1000000\" is lowered to the limit of 100\nsides=\"99999\" is lowered to the limit of "
        "360\n"
        "colspan=\"65535\" is lowered to the limit of 1000\nminlen=\"1000000000\" is lowered to the limit of "
        "1000\n");
}

TEST_CASE("a small graph that asks for too much is refused") {
  Limits limits;
  limits.expandedBytes = 5000;
  limits.marks = 100;
  limits.tableCells = 50;
  CHECK(mentions(refusalOf("node [tooltip=\"" + repeated("x", 1000) + "\"] a b c d e f", limits),
                 "(limit: expandedBytes)"));
  CHECK(mentions(refusalOf("a [label=\"" + repeated("\\L", 100) + "\"]", limits), "(limit: expandedBytes)"));
  CHECK(mentions(refusalOf("node [label=\"" + repeated("x\\n", 40) + "\"] a b c", limits), "(limit: marks)"));
  CHECK(mentions(refusalOf("a [label=<<table><tr><td colspan=\"60\"/></tr></table>>]", limits),
                 "(limit: tableCells)"));
}

TEST_CASE("defaults that add up to too much are refused before any label is measured") {
  for (const std::string objects :
       {"node [label=LONG] a b c d e f", "node [label=\"\"] edge [label=LONG] a -> {b c d e f}"}) {
    std::string dot = "digraph {" + objects + "}";
    dot.replace(dot.find("LONG"), 4, repeated("x", 1000));
    Reporter reporter;
    const model::Graph graph = *parse::DotReader(dot, "").next({}, reporter);
    int lines = 0;
    text::FontSet fonts;
    fonts.setMeasure([&](std::string_view, const text::Font&, double) { return ++lines; });
    CHECK_THROWS_AS(measure::measure(graph, {fonts, reporter, {.expandedBytes = 5000}}), Refusal);
    CHECK(lines == 0);
  }
}

TEST_CASE("an image under several names is kept once") {
  Reporter reporter;
  const model::Graph graph = *parse::DotReader("digraph { a [image=x] b [image=y] }", "").next({}, reporter);
  const text::FontSet fonts;
  const auto logo = [](std::string_view) { return Measured::readFile("art/logo.svg"); };
  const measure::MeasuredGraph diagram = measure::measure(graph, {fonts, reporter, {}, logo});
  REQUIRE(diagram.images.size() == 2);
  CHECK(diagram.images[1].name == "y");
  CHECK(static_cast<const void*>(diagram.images[0].bytes.data()) == diagram.images[1].bytes.data());
}

TEST_CASE("labels nest deeply without recursion") {
  const Measured graph("a [shape=plain label=<" + repeated("<table><tr><td>", 300) +
                       repeated("</td></tr></table>", 300) + ">] b [shape=record label=\"" +
                       repeated("{", 999) + repeated("}", 999) + "\"]");
  CHECK(graph.warnings().empty());
  CHECK(spelled(graph.problem.nodes[0].size) == "3600 3600");
}

TEST_CASE("a value that is read only in part warns") {
  const std::pair<const char*, const char*> cases[] = {
      {R"(ratio="16:9")", ":9"},
      {R"(size="5cm,5cm")", "cm,5cm"},
      {R"(size="5,5in!")", "in"},
      {R"(pad="1,x")", "x"},
      {R"(ranksep="2 evenly")", "evenly"},
      {R"(ranksep="equally 2")", "2"},
      {R"(packmode=array_c3x4)", "x4"},
      {R"(a [label=<<table sides="lx"></table>>])", "x"},
      {R"(a [width="0,5"])", ",5"},
      {R"(a [fixedsize="1x"])", "x"},
      {R"(a [labelloc=tomorrow])", "morrow"},
      {R"(a [color="0.5 1 1 blue"])", "blue"},
      {R"(a [label=<<table width="100%"></table>>])", "%"},
      {R"(a -> b [color="red;30%:blue"])", "%"},
      {R"(a -> b [arrowhead=dotdotdotdotbox])", "box"},
      {R"(subgraph cluster { margin="8,4" a })", ",4"},
  };
  for (const auto& [statements, rest] : cases) {
    CHECK_THAT(Measured(statements).warnings(),
               Catch::EndsWith("is read only in part: \"" + std::string(rest) + "\" is ignored\n"));
  }
  CHECK(Measured(R"(size="5, 5!" ranksep="2 equally" margin="1,2" labeljust=Left labelloc=t
                    subgraph cluster { a [width=" 2 " color=".5,1,1"] } a -> b [color="red;0.3:blue"])")
            .warnings()
            .empty());
}

TEST_CASE("an unknown word for a place warns") {
  CHECK_THAT(Measured("packmode=grid").warnings(), Catch::StartsWith("unknown packmode \"grid\""));
  CHECK_THAT(Measured(R"(a [image="art/logo.svg" imagepos=center])").warnings(),
             Catch::StartsWith("imagepos=\"center\" is ignored: expected one of tl, tc"));
  CHECK(Measured("a [label=<<table><tr><td align=text valign=up>x</td></tr></table>>]").warnings() ==
        "valign=\"up\" is ignored: expected top, middle or bottom\n");
}
