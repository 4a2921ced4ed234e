// The text writers, on a scene made by hand so that no expectation depends on layout.
#include "../../support/catch.hpp"
#include "render/data/operations.hpp"
#include "render/data/quoting.hpp"
#include "render/map/map.hpp"
#include "render/svg/lean_path.hpp"
#include "render/svg/svg.hpp"
#include "render/xml.hpp"

using namespace sugi;
using namespace sugi::render;
using scene::GroupKind;
using scene::MarkKind;
using scene::Part;

namespace {

template <class Value>
std::string escaped(const Value& value) {
  Buffer out;
  out << value;
  return out.take();
}

std::string written(decltype(writeSvg) writer, const scene::Scene& scene) {
  Buffer out;
  Reporter reporter;
  Cancellation never;
  writer(scene, {reporter, never}, out);
  return out.take();
}

bool has(const std::string& text, std::string_view part) {
  UNSCOPED_INFO(text);
  return text.find(part) != std::string::npos;
}

std::string leanPath(MarkKind kind, const std::vector<Point>& points) {
  Buffer out;
  svg::writeLeanPath(out, kind, points, 0);
  return out.take();
}

// A linked box "a-1", an invisible node "b", and a dashed edge between them.
scene::Scene smallScene() {
  constexpr int kBlack = 0;
  constexpr int kGlass = 1;
  scene::Scene scene;
  scene.page.size = {54, 108};
  scene.paints = {{{0, 0, 0}, {0, 0, 0}, "black"}, {{255, 0, 0, 51}, {255, 0, 0, 51}, ""}};
  scene.fonts.emplace_back().face = {"Helvetica", "Helvetica,sans-Serif"};
  scene.texts = {{"x < y", {27, 21.7}, 30}};
  scene.points = {{0, 0},   {54, 0},  {54, 36}, {0, 36},  {0, 0},
                  {54, 36}, {27, 36}, {27, 44}, {30, 53}, {27, 62}};
  scene.links = {{"node1", "a-b?c&d", "tip", "_top", scene::Region::Rectangle, {4, 2}}};
  scene.marks = {
      {MarkKind::OpenLink, Part::Body, scene::Dash::Solid, 0, {}},
      {MarkKind::Polygon, Part::Body, scene::Dash::Solid, 0, {0, 4}, kGlass, kBlack},
      {MarkKind::Text, Part::Label, scene::Dash::Solid, 0, {}, kBlack},
      {MarkKind::CloseLink, Part::Body, scene::Dash::Solid, 0, {}},
      {MarkKind::Curve, Part::Body, scene::Dash::Dashed, 0, {6, 4}, kNone, kBlack, 2},
  };
  scene.nodes.resize(2);
  scene.nodes[0].name = "a-1";
  scene.nodes[1].name = "b";
  scene.edges.resize(1);
  scene.edges[0].head = 1;
  scene.edges[0].headPort = "field:n";
  scene.groups = {
      {GroupKind::Graph, true, 0, {}, "graph0", "", ""},
      {GroupKind::Node, true, 0, {0, 4}, "node1", "mine", ""},
      {GroupKind::Node, false, 1, {}, "node2", "", ""},
      {GroupKind::Edge, true, 0, {4, 1}, "edge1", "", ""},
  };
  return scene;
}

}  // namespace

TEST_CASE("XML is escaped in each spelling") {
  const std::string_view text = "<a  b='c-d'>&\"\n";
  CHECK(escaped(Xml{text}) == "&lt;a &#160;b=&#39;c&#45;d&#39;&gt;&amp;&quot;&#10;");
  CHECK(escaped(Xml{text, XmlSpelling::Exact}) == "&lt;a  b=&#39;c-d&#39;&gt;&amp;&quot;&#10;");
  CHECK(escaped(Xml{text, XmlSpelling::Lean}) == "&lt;a &#160;b='c-d'&gt;&amp;&quot;&#10;");
}

TEST_CASE("what XML cannot hold is replaced") {
  CHECK(escaped(Xml{std::string_view("\0\x1b", 2)}) == "␀␛");
  CHECK(escaped(Xml{"é\xff\xef\xbf\xbf木"}) == "é��木");
  const std::string straddling = std::string(255, 'x') + "木" + std::string(600, '"');
  CHECK(escaped(Xml{straddling}).size() == 255 + 3 + 600 * 6);
}

TEST_CASE("DOT is quoted only where it must be") {
  using data::DotId;
  CHECK(escaped(DotId{"size_1"}) == "size_1");
  CHECK(escaped(DotId{"0.5"}) == "0.5");
  for (const char* text : {"", "Node", "1a", "1.2.3", ".", "a b", "größe"})
    CHECK(escaped(DotId{text}) == '"' + std::string(text) + '"');
  CHECK(escaped(DotId{R"(a"b\lc\\"d)"}) == R"("a\"b\lc\\\"d")");
  CHECK(escaped(DotId{"ends\\"}) == R"("ends\\")");
  CHECK(escaped(DotId{"<b>x</b>", true}) == "<<b>x</b>>");
  CHECK(escaped(DotId{">] x [y=<", true}) == "\">] x [y=<\"");
}

TEST_CASE("JSON strings are escaped") {
  CHECK(escaped(data::JsonString{"</\"\\\n\x01é\xff"}) == R"("<\/\"\\\n\u0001é\ufffd")");
}

TEST_CASE("lean paths are relative and leave out what they can") {
  CHECK(leanPath(MarkKind::Polygon, {{1, -2}, {11, -2}, {11, 3.5}, {10.5, 4}, {11, 4.5}}) ==
        "M1-2h10v5.5l-.5.5.5.5z");
  CHECK(leanPath(MarkKind::Curve, {{0, 0}, {1, 1}, {2, 2}, {3, 3}, {3, 5}, {9, 3}, {9.04, 9}}) ==
        "M0 0l3 3c0 2 6 0 6 6");
  CHECK(leanPath(MarkKind::Curve, {{0, 0}, {0, 9}, {0, 9}, {0, 3}}) == "M0 0c0 9 0 9 0 3");
}

TEST_CASE("SVG has dot's structure and spelling") {
  const std::string svg = written(writeSvg, smallScene());
  CHECK(svg.substr(svg.find(" -->\n<!-- Title")) == R"svg( -->
<!-- Title: %3 Pages: 1 -->
<svg width="62pt" height="116pt"
 viewBox="0.00 0.00 62.00 116.00" xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">
<g id="graph0" class="graph" transform="scale(1 1) rotate(0) translate(4 112)">
<title>%3</title>
<!-- a&#45;1 -->
<g id="node1" class="node mine">
<title>a&#45;1</title>
<g id="a_node1"><a xlink:href="a-b?c&amp;d" xlink:title="tip" target="_top">
<polygon fill="#ff0000" fill-opacity="0.2" stroke="black" points="0,-108 54,-108 54,-72 0,-72 0,-108"/>
<text text-anchor="middle" x="27" y="-86.3" font-family="Helvetica,sans-Serif" font-size="14.00">x &lt; y</text>
</a>
</g>
</g>
<!-- b -->
<!-- a&#45;1&#45;&gt;b -->
<g id="edge1" class="edge">
<title>a&#45;1&#45;&gt;b:n</title>
<path fill="none" stroke="black" stroke-width="2" stroke-dasharray="5,2" d="M27,-72C27,-64 30,-55 27,-46"/>
</g>
</g>
</svg>
)svg");
}

TEST_CASE("maps are in pixels") {
  CHECK(written(writeCmapx, smallScene()) == R"(<map id="%3" name="%3">
<area shape="rect" id="node1" href="a-b?c&amp;d" target="_top" title="tip" alt="" coords="5,5,77,53"/>
</map>
)");
  CHECK(written(writeImap, smallScene()) == "base referer\nrect a-b?c&d 5,5 77,53\n");
}

TEST_CASE("SVG and map follow the page's rotation, scale and margin") {
  scene::Scene scene = smallScene();
  scene.page.rotated = true;
  scene.page.scale = 0.5;
  scene.page.margin = Size{9, 3};
  const std::string svg = written(writeSvg, scene);
  CHECK(has(svg, R"(width="76pt" height="37pt")"));
  CHECK(has(svg, "scale(0.5 0.5) rotate(-90) translate(-64 130)"));
  CHECK(has(written(writeCmapx, scene), R"(coords="15,7,39,43")"));
}

TEST_CASE("drawings that differ in paint get different scopes") {
  const auto scopeOf = [](const scene::Scene& scene) {
    const std::string svg = written(writeSvg, scene);
    return svg.substr(svg.find("<style>"), 16);
  };
  scene::Scene scene = smallScene();
  scene.svg.compact = true;
  const std::string first = scopeOf(scene);
  scene.marks.back().dash = scene::Dash::Dotted;
  CHECK(scopeOf(scene) != first);
}

TEST_CASE("drawing operations in both syntaxes") {
  const scene::Scene scene = smallScene();
  const auto operations = [&](data::Syntax syntax, int group, Part part, bool yDown) {
    Buffer out;
    data::writeOperations(out, syntax, scene, scene.groups[group], part, {scene.page.size.height, yDown});
    return out.take();
  };
  CHECK(operations(data::Syntax::Xdot, 1, Part::Body, false) ==
        "c 7 -#000000 C 9 -#ff000033 P 4 0 108 54 108 54 72 0 72 ");
  CHECK(operations(data::Syntax::Xdot, 1, Part::Label, true) ==
        "F 14 9 -Helvetica c 7 -#000000 T 27 21.7 0 30 5 -x < y ");
  CHECK(operations(data::Syntax::Xdot, 3, Part::Body, true) ==
        "S 15 -setlinewidth(2) S 6 -dashed c 7 -#000000 B 4 27 36 27 44 30 53 27 62 ");
  CHECK(has(operations(data::Syntax::Json, 3, Part::Body, true),
            R"({"op": "b", "points": [[27,36],[27,44],[30,53],[27,62]]})"));
  CHECK(operations(data::Syntax::Json, 3, Part::HeadArrow, true).empty());
}
