// What a stranger's graph can and cannot make the writers do.
#include <cmath>
#include <string>

#include "sugi/layout.hpp"
#include "sugi/sugi.hpp"
#include "support/catch.hpp"

namespace {

bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string onlyMessage(const sugi::Output& output) {
  REQUIRE(output.diagnostics.size() == 1);
  return output.diagnostics[0].message;
}

sugi::Options reading(const std::string& file) {
  return {.readFile = [file](std::string_view) { return file; }};
}

int pollsIn(const sugi::Drawing& drawing, std::string_view format) {
  int polls = 0;
  REQUIRE(drawing.render(format, [&] { return ++polls < 0; }).ok);
  return polls;
}

sugi::Drawing linkedNodes(int count) {
  std::string dot = "digraph { dpi=4 node [URL=page]";
  for (int node = 0; node < count; ++node) dot += " " + std::to_string(node);
  return sugi::draw(dot + "}");
}

TEST_CASE("only the formats that may replace the source keep a script link") {
  const sugi::Drawing drawing = sugi::draw(R"(digraph {
    URL="javascript:hit" stylesheet="data:hit" node [href=" JavaScript:hit"] a; b [href="page.html"]
    c [label=<<table href="javascript:hit"><tr><td HREF=java&#115;cript:hit id="kept">x</td></tr></table>>]
    subgraph cluster { URL="vbscript:hit" d }
    a -> b [headURL="java&#115;cript:hit" tailhref="data:hit" edgeURL="data:hit" labelURL="data:hit"] })");
  for (const std::string_view format : sugi::formats()) {
    INFO(format);
    const sugi::Output output = drawing.render(format);
    CHECK(output.ok);
    CHECK(mentions(output.bytes, ":hit") == (format == "canon" || format == "dot" || format == "gv"));
  }
  const std::string xdot = drawing.render("xdot").bytes;
  CHECK(mentions(xdot, R"(<table href=""><tr><td HREF="" id="kept">)"));
  CHECK(mentions(xdot, "page.html"));
}

TEST_CASE("a dropped link is named once, and is kept on request") {
  const char* dot = R"(digraph { a [URL="javascript:hit" label="data: text"] })";
  for (const char* format : {"json", "dot_json", "xdot", "svg"}) {
    const sugi::Output output = sugi::convert(dot, format);
    CHECK(onlyMessage(output) == "the link \"javascript:hit\" is dropped, since it could run a script");
    CHECK(mentions(output.bytes, "data: text"));
    CHECK(mentions(sugi::convert(dot, format, {.dropScriptUrls = false}).bytes, "javascript:hit"));
  }
}

TEST_CASE("an image that cannot be embedded is an error, and does not size its node") {
  const char* dot = "digraph { a [image=icon] }";
  const std::string png = sugi::convert("digraph { x -> y -> z }", "png").bytes;
  for (const std::string& file : {std::string(R"(<svg width="300" height="300"/>)"), png.substr(0, 900)}) {
    for (const char* format : {"png", "pdf"}) {
      const sugi::Output output = sugi::convert(dot, format, reading(file));
      CHECK_FALSE(output.ok);
      CHECK(onlyMessage(output).starts_with("the image \"icon\" is left out"));
      CHECK((output.bytes == sugi::convert("digraph { a }", format).bytes));
    }
    CHECK(sugi::convert(dot, "svg", reading(file)).ok);
    const sugi::Output late = sugi::draw(dot, reading(file)).render("png");
    CHECK((!late.ok && !late.bytes.empty()));
  }
}

TEST_CASE("the pixels of images are counted together, and those of one file once") {
  const char* small = "digraph { pad=0 dpi=72 node [shape=box label=\"\"] a }";  // 54 by 36
  sugi::Options options{.readFile = [&](std::string_view name) {
    return sugi::convert(small, name == "twin" ? "png" : name).bytes;
  }};
  const char* dot = "digraph { a [image=png] b [image=twin] c [image=gif] d [image=jpg] }";
  options.limits.imagePixels = 3 * 54 * 36;
  CHECK(sugi::convert(dot, "png", options).ok);
  --options.limits.imagePixels;
  CHECK(onlyMessage(sugi::convert(dot, "png", options)) ==
        "the image \"jpg\" is left out: its size makes more than 5831 pixels to decode for one drawing "
        "(limit: imagePixels)");
}

TEST_CASE("painting is refused past its limit, whatever makes it costly") {
  sugi::Options options = reading(sugi::convert("digraph { x }", "png").bytes);
  options.limits.paintSteps = 2'000'000;
  const auto painted = [&](const std::string& looks, const char* format) {
    return sugi::convert("digraph { a [shape=box width=10 height=10 " + looks + "] }", format, options);
  };
  CHECK(painted("style=filled", "png").ok);
  for (const char* looks :
       {R"(peripheries=20 penwidth=500 color="#ff000010")", R"(style=radial fillcolor="red:blue")",
        "image=any imagescale=both", "style=dotted penwidth=1000 peripheries=5"}) {
    for (const char* format : {"png", "gif", "jpg"}) {
      INFO(looks << ' ' << format);
      const sugi::Output output = painted(looks, format);
      CHECK(mentions(onlyMessage(output), "more than 2000000 steps to paint (limit: paintSteps)"));
      CHECK((!output.ok && output.bytes.empty()));
    }
    CHECK(painted(looks, "pdf").ok);
  }
}

TEST_CASE("a long, thick edge costs its length to paint, and not the area of its box") {
  sugi::Options options;
  options.limits.paintSteps = 1'500'000;  // the box of each edge has 50 million pixels
  const char* dot = "digraph { nodesep=200 ranksep=50 edge [penwidth=3] a -> {b c} }";
  CHECK(sugi::convert(dot, "png", options).ok);
}

TEST_CASE("sizes whose squares vanish give a finite layout, with little work") {
  using enum sugi::EdgeStyle;
  constexpr double kTiny = 1e-160;
  sugi::Diagram diagram;
  diagram.edgeStyle = GENERATE(Spline, Polyline, Line, Curved, Orthogonal);
  diagram.nodes.assign(5, {.size = {kTiny, kTiny}, .ellipse = GENERATE(false, true)});
  if (GENERATE(false, true)) diagram.nodeSeparation = diagram.rankSeparation = kTiny;
  const double arrow = GENERATE_COPY(0.0, kTiny, 10.0);
  diagram.edges = {{0, 1}, {0, 1}, {1, 2}, {0, 2}, {2, 0}, {3, 3}, {0, 3}, {3, 4, 1, 0}};
  for (sugi::Diagram::Edge& edge : diagram.edges) edge.headArrow = arrow;
  diagram.edges[2].label = {kTiny, kTiny};

  int polls = 0;
  const sugi::Layout layout = sugi::layOut(diagram, {}, [&] { return ++polls > 1000; });
  REQUIRE(layout.ok);
  double sum = layout.size.width + layout.size.height;
  const auto add = [&](sugi::Point point) { sum += point.x + point.y; };
  for (const sugi::Point centre : layout.nodes) add(centre);
  for (const sugi::Layout::Route& route : layout.edges) {
    for (const sugi::Point point : route.curve) add(point);
    for (const sugi::Point point : {route.tailTip, route.headTip, route.label}) add(point);
  }
  CHECK(std::isfinite(sum));
}

TEST_CASE("every writer polls for cancellation in step with its work") {
  const sugi::Drawing small = linkedNodes(10);
  const sugi::Drawing large = linkedNodes(10'000);
  for (const std::string_view format : sugi::formats()) {
    INFO(format);
    CHECK(pollsIn(small, format) <= 2);
    const int polls = pollsIn(large, format);
    CHECK(polls >= 5);
    int asked = 0;
    const sugi::Output output = large.render(format, [&] { return ++asked == polls - 1; });
    CHECK(asked == polls - 1);
    CHECK((!output.ok && output.bytes.empty() && mentions(onlyMessage(output), "cancelled")));
  }
}

TEST_CASE("a gradient is polled while it is painted") {
  const sugi::Drawing drawing = sugi::draw(R"(digraph { bgcolor="red:blue" a [width=10 height=10] })");
  CHECK(pollsIn(drawing, "png") >= 960 * 960 / 32'768);
}

}  // namespace
