#include <cmath>
#include <stdexcept>
#include <thread>

#include "sugi/layout.hpp"
#include "sugi/sugi.hpp"
#include "support/catch.hpp"

namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string firstMessage(const sugi::Diagnostics& diagnostics) { return diagnostics.at(0).message; }

// The x of a node in the format plain.
double xOf(const std::string& plain, const std::string& node) {
  return std::stod(plain.substr(plain.find("node " + node + ' ') + 6 + node.size()));
}

constexpr std::string_view kBusyGraph = R"(digraph {
  subgraph cluster_a { label=A; a -> b [label=ab]; c [shape=record, label="<p>x|y", URL="c.html"] }
  d [label=<<table><tr><td>é</td></tr></table>>]; a -> {c:p d e}; e -> b -> a; d -> d })";

TEST_CASE("a long output comes in parts, which join to the whole") {
  std::string text = "digraph { edge [tooltip=" + std::string(900, 'x') + "]";
  for (int edge = 0; edge < 11'000; ++edge) text += " a->b";
  for (const int threads : {1, 2}) {
    sugi::Options options;
    options.threads = threads;
    const sugi::Drawing drawing = sugi::draw(text + '}', options);
    for (const std::string_view format : {"svg", "json0"}) {
      std::string parts;
      const sugi::Output rest = drawing.render(format, {}, [&](std::string_view part) { parts += part; });
      CHECK(rest.ok);
      CHECK(rest.bytes.size() < parts.size());
      CHECK((parts + rest.bytes == drawing.render(format).bytes));
    }
  }
}

TEST_CASE("one drawing renders to every format, as if each had been asked for alone") {
  const sugi::Drawing drawing = sugi::draw(std::string(kBusyGraph));  // the text is gone before rendering
  REQUIRE(drawing.ok());
  for (const std::string_view format : sugi::formats()) {
    INFO(format);
    const sugi::Output output = drawing.render(format);
    CHECK((output.ok && !output.bytes.empty() && output.diagnostics.empty()));
    CHECK(output.bytes == sugi::convert(kBusyGraph, format).bytes);
  }
  CHECK(drawing.render("svg:svg:core").bytes == drawing.render("svg").bytes);
}

TEST_CASE("a built graph is drawn like the same statements in DOT") {
  sugi::Graph graph({.name = "G", .strict = true});
  graph.set({{"rankdir", "LR"}});
  graph.node("early");
  graph.nodeDefaults({{"shape", "box"}});
  const sugi::Subgraph box = graph.cluster("box", {{"label", "Box"}});
  graph.edgeDefaults({{"color", "red"}}, box);
  graph.edge("a", "b", {{"headport", "n"}}, box);
  graph.node("c", {{"label", "<b>c</b>", true}}, graph.subgraph("", {{"rank", "same"}}, box));
  graph.edge("a", "b", {{"style", "dashed"}});
  graph.edge("early", "c");
  const sugi::Options options{.nodeAttributes = {{"color", "blue"}}};
  const sugi::Output built = sugi::convert(graph, "svg", options);
  REQUIRE(built.ok);
  CHECK(built.bytes == sugi::convert(R"(strict digraph G { rankdir=LR; early; node [shape=box]
      subgraph box { cluster=true; label=Box; edge [color=red]; a -> b:n; { cluster=false; rank=same; c [label=<<b>c</b>>] } }
      a -> b [style=dashed]; early -> c })",
                                     "svg", options)
                           .bytes);

  graph.node("x", {}, static_cast<sugi::Subgraph>(9));
  CHECK(holds(firstMessage(sugi::draw(graph).diagnostics()), "does not belong"));
}

TEST_CASE("faults are values with positions") {
  const sugi::Output warned = sugi::convert("digraph {\n a [color=blu] }", "svg", {.fileName = "g.dot"});
  REQUIRE((warned.ok && warned.diagnostics.size() == 1));
  CHECK(sugi::describe(warned.diagnostics[0]).starts_with("Warning: g.dot:2:11: "));

  const sugi::Drawing failed = sugi::draw("digraph { -> }");
  CHECK((!failed.ok() && failed.diagnostics().at(0).column == 11));
  CHECK_FALSE(failed.render("svg").ok);
  CHECK(firstMessage(sugi::convert("", "svg").diagnostics) == "the input holds no graph");
  CHECK(
      holds(firstMessage(sugi::convert("graph { layout=neato }", "svg").diagnostics), "; layout=dot draws"));
  CHECK(holds(firstMessage(sugi::convert("graph {}", "svg", {.limits = {.inputBytes = 7}}).diagnostics),
              "inputBytes"));
}

TEST_CASE("a missing format is answered with those that exist") {
  CHECK(sugi::checkFormat("sgv").value().message.starts_with(
      "Format: \"sgv\" not recognized. Use one of: canon cmap cmapx "));
}

TEST_CASE("a picture that lacks something is delivered, but is not ok") {
  const char* dot = "digraph { a [image=notes] }";
  const sugi::Options options{.readFile = [](std::string_view) { return "no image"; }};
  const sugi::Drawing drawing = sugi::draw(dot, options);
  CHECK((drawing.drawn() && !drawing.ok()));
  for (const sugi::Output& output : {drawing.render("svg"), sugi::convert(dot, "svg", options)}) {
    CHECK_FALSE(output.ok);
    CHECK(output.bytes == sugi::convert("digraph { a }", "svg").bytes);
    REQUIRE(output.diagnostics.size() == 1);
    CHECK(sugi::describe(output.diagnostics[0])
              .starts_with("Error: line 1:20: the image \"notes\" is left out"));
  }
  CHECK_FALSE(sugi::draw("digraph {").drawn());
}

TEST_CASE("a hundred warnings do not hide an error") {
  std::string dot = "digraph {";
  for (int node = 0; node < 150; ++node)
    dot += " n" + std::to_string(node) + " [color=no" + std::to_string(node) + ']';
  const sugi::Output output = sugi::convert(dot + " z [image=notes] }", "svg",
                                            {.readFile = [](std::string_view) { return "no image"; }});
  CHECK_FALSE(output.ok);
  CHECK(holds(output.diagnostics.back().message, "is left out"));
}

TEST_CASE("each graph of a text is drawn until a syntax error") {
  std::vector<bool> drawn;
  sugi::drawEach("graph {} graph { layout=fdp } graph {} graph { ! } graph {}", {},
                 [&](const sugi::Drawing& one) {
                   drawn.push_back(one.ok());
                   return true;
                 });
  CHECK(drawn == std::vector{true, false, true, false});
}

TEST_CASE("without layout only the source formats can be rendered") {
  const sugi::Drawing drawing = sugi::draw("graph { layout=neato; a -- b }", {.skipLayout = true});
  CHECK(holds(drawing.render("canon").bytes, "a -- b"));
  CHECK_FALSE(drawing.render("svg").ok);
}

TEST_CASE("callbacks measure, read, cancel and time") {
  sugi::Options options;
  SECTION("measure") {
    options.measureText = [](const sugi::TextRun& run) {
      return run.text == "a" && run.font == "Mine" && run.size == 9 ? std::optional(704.0) : std::nullopt;
    };
    const char* dot = "digraph { node [shape=box fontname=Mine fontsize=9] a b }";
    CHECK(holds(sugi::convert(dot, "plain", options).bytes, " 10 0.5 a "));
    CHECK(holds(sugi::convert(dot, "plain", options).bytes, " 0.75 0.5 b "));
  }
  SECTION("read") {
    const char* dot = "digraph { a [image=\"i.svg\"] }";
    CHECK(sugi::convert(dot, "svg").diagnostics.size() == 1);
    options.readFile = [](std::string_view path) {
      return path == "i.svg" ? std::optional<std::string>(R"(<svg width="90pt" height="90pt"/>)")
                             : std::nullopt;
    };
    CHECK(holds(sugi::convert(dot, "svg", options).bytes, "<image xlink:href=\"i.svg\""));
  }
  SECTION("cancel") {
    int asked = 0;
    options.cancelled = [&] { return ++asked > 1; };
    CHECK(firstMessage(sugi::draw(kBusyGraph, options).diagnostics()) == "layout was cancelled");
  }
  SECTION("cancel before layout") {
    std::string phases;
    options.phaseDone = [&](std::string_view phase) { phases.append(phase); };
    options.cancelled = [] { return true; };
    const auto phasesDone = [&](const std::string& dot) {
      phases.clear();
      CHECK(firstMessage(sugi::draw(dot, options).diagnostics()) == "layout was cancelled");
      return phases;
    };
    const std::string longText = "digraph {" + std::string(1'000'000, ';') + "}";
    CHECK(phasesDone(longText).empty());
    CHECK(phasesDone("digraph { a [shape=record label=\"" + std::string(40'000, '|') + "\"] }") == "parse");
    options.like = longText;
    CHECK(phasesDone("digraph { a }") == "parse");
    const std::string longJson = "{\"objects\": " + std::string(40'000, '[');
    options.like = longJson;
    CHECK(phasesDone("digraph { a }") == "parse");
  }
  SECTION("time") {
    std::string phases;
    options.phaseDone = [&](std::string_view phase) { phases.append(phase).append(" "); };
    sugi::draw(kBusyGraph, options);
    CHECK((phases.starts_with("parse measure ") && phases.ends_with(" scene ")));
  }
  SECTION("throw") {
    options.phaseDone = [](std::string_view) { throw std::runtime_error("mine"); };
    CHECK(firstMessage(sugi::draw(kBusyGraph, options).diagnostics()) == "mine");
  }
}

TEST_CASE("further fonts are sought only for a graph that may need them") {
  const auto pathAskedFor = [](std::string_view dot) {
    std::string asked = "not asked";
    sugi::Options options;
    options.findFonts = [&](std::string_view path) {
      asked = path;
      return sugi::Fonts();
    };
    sugi::draw(dot, options);
    return asked;
  };
  CHECK(pathAskedFor("digraph { é [fontname=Helvetica] }") == "not asked");
  CHECK(pathAskedFor("digraph { 杉 }").empty());
  CHECK(pathAskedFor("digraph { a [fontname=Mine] }").empty());
  CHECK(pathAskedFor("digraph { fontpath=here }") == "here");
  CHECK(holds(sugi::Fonts().add("not a font", "bad.ttf").value().message, "bad.ttf"));
}

TEST_CASE("installed fonts are sought only for a picture that lacks a character, and each file once") {
  std::string asked;
  sugi::Options options;
  options.installedFonts = {[&] {
                              asked += "list ";
                              return std::vector<std::string>{"a/other.ttf", "b/NotoSansCJK-Regular.ttc"};
                            },
                            [&](const std::string& path) {
                              asked += path + ' ';
                              return sugi::FontFile{};
                            }};
  CHECK(sugi::convert("digraph { é -> Ж -> 😀 [fontname=Mine] }", "png", options).diagnostics.empty());
  CHECK(sugi::convert("digraph { a [tooltip=杉] }", "pdf", options).ok);
  CHECK(sugi::convert("digraph { 杉 }", "svg", options).ok);
  CHECK(asked.empty());
  for (const char* format : {"png", "pdf"})
    CHECK(holds(sugi::convert("digraph { 杉 }", format, options).diagnostics.at(0).message, "no font has"));
  CHECK(asked == "list b/NotoSansCJK-Regular.ttc a/other.ttf ");

  options.installedFonts = {[]() -> std::vector<std::string> { throw std::runtime_error("no disk"); },
                            [](const std::string&) { return sugi::FontFile{}; }};
  CHECK(holds(sugi::convert("digraph { 杉 }", "png", options).diagnostics.at(0).message, "no disk"));
}

TEST_CASE("a drawing keeps the order of an earlier one, in each format that holds it") {
  const char* changed = "digraph { r -> {a b c} c -> new }";
  const std::string fresh = sugi::convert(changed, "plain").bytes;
  CHECK(xOf(fresh, "a") < xOf(fresh, "c"));
  for (const char* format : {"json", "json0", "dot", "xdot"}) {
    for (const bool invertY : {false, true}) {
      const std::string earlier =
          sugi::convert("digraph { r -> {c b a} }", format, {.invertY = invertY}).bytes;
      const std::string plain = sugi::convert(changed, "plain", {.like = earlier}).bytes;
      CHECK((xOf(plain, "c") < xOf(plain, "b") && xOf(plain, "b") < xOf(plain, "a")));
    }
  }
}

TEST_CASE("eight threads draw at once, and share what is const", "[threads]") {
  const sugi::Options options{.graphAttributes = {{"splines", "ortho"}}};
  const sugi::Drawing shared = sugi::draw(kBusyGraph, options);
  const auto allFormats = [](const sugi::Drawing& drawing) {
    std::string bytes;
    for (const std::string_view format : sugi::formats()) bytes += drawing.render(format).bytes;
    return bytes;
  };
  std::vector<std::string> results(8);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::string& result : results) {
    threads.emplace_back([&] {
      result = allFormats(shared) + allFormats(sugi::draw(kBusyGraph, options)) +
               allFormats(sugi::draw(kBusyGraph));
    });
  }
  for (std::thread& thread : threads) thread.join();
  const std::string expected = allFormats(shared) + allFormats(shared) + allFormats(sugi::draw(kBusyGraph));
  for (const std::string& result : results) CHECK((result == expected));
}

TEST_CASE("threads that share one large graph write the same bytes", "[threads]") {
  std::string dot = "digraph { highlight=true accessible=true compact=true ";
  for (int node = 1; node < 5200; ++node) dot += std::to_string(node / 3) + "->" + std::to_string(node) + ' ';
  dot += '}';
  const sugi::Output alone = sugi::convert(dot, "svg");
  REQUIRE(alone.ok);
  CHECK((sugi::convert(dot, "svg", {.threads = 4}).bytes == alone.bytes));
}

TEST_CASE("layout alone places the caller's boxes") {
  sugi::Diagram diagram;
  diagram.clusters = {{.title = {30, 10}}, {}};
  diagram.nodes = {{.size = {100, 40}}, {.size = {60, 20}, .cluster = 0}};
  diagram.edges = {{.tail = 0, .head = 1, .headArrow = 10}};
  diagram.direction = sugi::Direction::Right;
  const sugi::Layout layout = sugi::layOut(diagram);
  REQUIRE(layout.ok);
  const sugi::Layout::Route& route = layout.edges.at(0);
  CHECK(layout.nodes[1].x - layout.nodes[0].x >= 50 + 36 + 30);
  CHECK(route.curve.front().x == Approx(layout.nodes[0].x + 50).margin(1));
  CHECK(route.headTip.x == Approx(layout.nodes[1].x - 30).margin(1));
  CHECK(std::hypot(route.headTip.x - route.curve.back().x, route.headTip.y - route.curve.back().y) ==
        Approx(10).margin(1));
  CHECK(layout.clusters[0].box.left <= layout.nodes[1].x - 38);
  CHECK(layout.clusters[1].box.right == 0);
  CHECK(sugi::layOut({}).ok);
  CHECK_FALSE(sugi::layOut(diagram, {}, [] { return true; }).ok);

  diagram.edges[0].head = 2;
  CHECK(firstMessage(sugi::layOut(diagram).diagnostics) == "edges[0].head must be from 0 to 1");
  diagram.nodes[1].size.width = std::nan("");
  CHECK(firstMessage(sugi::layOut(diagram).diagnostics) == "nodes[1].size must be from 0 to 1000000");
}

}  // namespace
