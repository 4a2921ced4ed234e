// The libFuzzer targets. They share one program, in which --target=NAME chooses; see scripts/fuzz.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "fuzz/graph_writer.hpp"
#include "layout/pipeline.hpp"
#include "measure/colours.hpp"
#include "measure/measure.hpp"
#include "parse/dot/parser.hpp"
#include "parse/label/html.hpp"
#include "parse/label/record.hpp"
#include "sugi/sugi.hpp"
#include "support/invariants.hpp"
#include "support/memory_files.hpp"

namespace sugi::testing {
namespace {

// Low enough that no input is slow merely by being large.
constexpr Limits kFuzzLimits{.nodes = 200,
                             .edges = 400,
                             .tableCells = 5'000,
                             .expandedBytes = 1 << 20,
                             .marks = 5'000,
                             .pixels = 50'000};

void require(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "not true: %s\n", what.c_str());
  std::abort();
}

std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; at += part.size()) ++count;
  return count;
}

// Only a limit or the input's own fault may stop a drawing, and those have a place or name the limit.
bool drawn(const Drawing& drawing) {
  if (drawing.ok()) return true;
  const Diagnostic& error = drawing.diagnostics().back();
  require(error.line > 0 || occurrences(error.message, "(limit: ") > 0, "a clear refusal: " + error.message);
  return false;
}

void renderText(const Drawing& drawing) {
  for (const char* format : {"svg", "cmapx", "json", "xdot", "plain-ext"}) {
    const Output output = drawing.render(format);
    require(output.ok && utf8::isValid(output.bytes), format + std::string(" is written as UTF-8"));
  }
}

void drawWith(Graph graph) {
  graph.edge("a", "b", {{"tailport", "p"}});
  const Drawing drawing = draw(graph, {.limits = kFuzzLimits});
  if (drawn(drawing)) renderText(drawing);
}

void drawNode(const Attributes& attributes) {
  Graph graph;
  graph.node("a", attributes);
  drawWith(std::move(graph));
}

void fuzzDot(std::string_view bytes) {
  drawEach(bytes, {.limits = kFuzzLimits}, [&](const Drawing& drawing) {
    if (!drawn(drawing)) return true;
    renderText(drawing);
    if (bytes.size() % 8 == 0)
      require(drawing.render("png").ok && drawing.render("pdf").ok, "pictures are written");
    require(draw(drawing.render("canon").bytes, {.skipLayout = true}).ok(), "canon can be read again");
    return true;
  });
}

void fuzzRecord(std::string_view bytes) {
  const std::string label = utf8::repaired(bytes);
  Arena arena;
  parse::Record record;
  for (const bool html : {false, true}) {
    parse::parseRecord(label, html, kFuzzLimits, arena, record);
    drawNode({{"shape", "Mrecord"}, {"label", label, html}});
  }
}

void fuzzHtml(std::string_view bytes) {
  const std::string label = utf8::repaired(bytes);
  Arena arena;
  parse::Html html;
  parse::parseHtml(label, kFuzzLimits, arena, html);
  drawNode({{"label", label, true}});
}

// The first line is the scheme.
void fuzzColour(std::string_view bytes) {
  const std::string scheme(ascii::takeUntil(bytes, "\n"));
  const std::string colour(bytes);
  require(measure::parseColourList(colour, scheme).inks.size() <= measure::kMostColours, "lists are bounded");
  Graph graph;
  graph.edgeDefaults({{"colorscheme", scheme}, {"color", colour}});
  graph.node("a",
             {{"colorscheme", scheme}, {"style", "filled"}, {"fillcolor", colour}, {"fontcolor", colour}});
  graph.node("b", {{"colorscheme", scheme}, {"style", "wedged"}, {"fillcolor", colour}});
  drawWith(std::move(graph));
}

// Form feeds separate a source, a header and a compilation database.
void fuzzIncludes(std::string_view bytes) {
  const bool allBranches = bytes.size() % 2 == 1;
  MemoryFiles::Tree tree;
  for (const char* name : {"m.c", "a.h", "db.json"}) tree[name] = ascii::takeUntil(bytes, "\f");
  MemoryFiles files(tree);
  IncludeProject project(files, {.root = "/p",
                                 .database = tree["db.json"].empty() ? "" : "db.json",
                                 .allBranches = allBranches,
                                 .steps = 20'000});
  if (!project.ok()) return;
  const IncludeGraph graph = project.includes({"m.c"});
  findCycles(graph);
  const Graph drawing = picture(select(graph, {.markCycles = true, .reduce = true}), {.group = true});
  require(convert(drawing, "canon").ok, "an include graph is a valid graph");
}

void fuzzLike(std::string_view bytes) {
  const Output output =
      convert("digraph { a -> {b c} -> d; e }", "plain", {.like = std::string(bytes), .limits = kFuzzLimits});
  require(output.ok ? occurrences(output.bytes, "\nedge ") == 4
                    : output.diagnostics.back().message.starts_with("the earlier drawing"),
          "a whole drawing, or a refusal of the earlier one");
}

// A font that is accepted must be safe to measure, rasterise and embed.
void fuzzFont(std::string_view bytes) {
  Options options{.limits = kFuzzLimits};
  if (options.fonts.add(std::string(bytes), "fuzzed.ttf")) return;
  const Drawing drawing = draw("digraph { node [fontname=fuzzed] \"AVa é ½ 杉 😀\" }", options);
  if (!drawn(drawing)) return;
  for (const char* format : {"png", "pdf", "ps"}) require(drawing.render(format).ok, "pictures are written");
}

void fuzzGraph(std::string_view bytes) {
  const std::string dot = graphFrom(bytes);
  Reporter reporter;
  const model::Graph graph = *parse::DotReader(dot, "").next({}, reporter);
  const text::FontSet fonts;
  const measure::Diagram diagram = measure::measure(graph, {fonts, reporter});
  const std::vector<Fault> faults = brokenInvariants(diagram.problem, layout::arrange(diagram.problem));
  require(faults.empty(), "the layout is sound:\n" + describe(faults) + dot);

  const Output svg = convert(dot, "svg");
  require(svg.ok, "a valid graph is drawn:\n" + dot);
}

struct FuzzTarget {
  std::string_view flag;
  void (*run)(std::string_view bytes);
};

constexpr FuzzTarget kFuzzTargets[] = {
    {"--target=dot", fuzzDot},       {"--target=record", fuzzRecord},     {"--target=html", fuzzHtml},
    {"--target=colour", fuzzColour}, {"--target=includes", fuzzIncludes}, {"--target=like", fuzzLike},
    {"--target=font", fuzzFont},     {"--target=graph", fuzzGraph},
};

const FuzzTarget* chosenTarget = nullptr;

}  // namespace
}  // namespace sugi::testing

using sugi::testing::chosenTarget;

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  for (const auto& target : sugi::testing::kFuzzTargets) {
    if (std::find(*argv, *argv + *argc, target.flag) != *argv + *argc) chosenTarget = &target;
  }
  sugi::testing::require(chosenTarget != nullptr, "--target=NAME names a target");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosenTarget->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
