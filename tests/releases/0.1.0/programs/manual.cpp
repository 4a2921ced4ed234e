// The calls and options that this release's library page shows, and those of its include scanner.
#undef NDEBUG
#include <cassert>
#include <cstdio>
#include <sugi/includes.hpp>
#include <sugi/sugi.hpp>

namespace {

bool holds(const sugi::Output& output, std::string_view text) {
  return output.ok && output.bytes.find(text) != std::string::npos;
}

void drawText() {
  const sugi::Drawing drawing = sugi::draw("digraph { a [URL=page] }", {.fileName = "a.dot"});
  assert(holds(drawing.render("png"), "PNG") && holds(drawing.render("cmapx"), "href=\"page\""));
  assert(sugi::formats().size() >= 22);

  const sugi::Output broken = sugi::convert("digraph {\n a -> }", "svg", {.fileName = "a.dot"});
  const sugi::Diagnostic& fault = broken.diagnostics.at(0);
  assert(!broken.ok && fault.severity == sugi::Severity::Error && fault.file == "a.dot");
  assert(fault.line == 2 && fault.column == 7 && !fault.message.empty());

  int graphs = 0;
  sugi::drawEach("graph { a } graph { b }", {}, [&](const sugi::Drawing& each) {
    graphs += each.ok() ? 1 : 0;
    return true;
  });
  assert(graphs == 2);

  sugi::Graph graph;
  graph.node("Shape", {{.name = "label", .value = "<i>Shape</i>", .html = true}});
  assert(holds(sugi::convert(graph, "svg"), "font-style=\"italic\""));
}

// Designated initialisers also hold the fields to their order.
void setEveryOption() {
  const char* dot =
      R"(digraph { node [shape=circle]; a [image="i.svg", fontname=Other, URL="javascript:0"]; a -> b })";
  int calls[5] = {};
  sugi::Options options = {
      .fileName = "a.dot",
      .graphAttributes = {{"bgcolor", "azure"}},
      .nodeAttributes = {{"shape", "box"}},
      .edgeAttributes = {{"color", "red"}},
      .overrideAttributes = true,
      .like = sugi::convert("digraph { a -> b }", "json").bytes,
      .dropScriptUrls = true,
      .invertY = true,
      .skipLayout = false,
      .limits = {.nodes = 2},
      .fonts = {},
      .findFonts = [&](std::string_view) { return ++calls[0], sugi::Fonts(); },
      .measureText = [&](const sugi::TextRun& run) { return ++calls[1], std::optional(run.size); },
      .readFile =
          [&](std::string_view) {
            return ++calls[2], std::optional<std::string>(R"(<svg width="9" height="9"/>)");
          },
      .cancelled = [&] { return ++calls[3], false; },
      .phaseDone = [&](std::string_view) { ++calls[4]; },
      .threads = 2,
  };
  const sugi::Output svg = sugi::convert(dot, "svg", options);
  assert(holds(svg, "azure") && holds(svg, "stroke=\"red\"") && holds(svg, "i.svg"));
  assert(!holds(svg, "<ellipse") && !holds(svg, "javascript"));
  for (const int count : calls) assert(count > 0);
  assert(!sugi::convert("graph { a b c }", "svg", options).ok);
  assert(!sugi::convert(dot, "svg", {.cancelled = [] { return true; }}).ok);
  assert(holds(sugi::convert(dot, "svg", {.dropScriptUrls = false}), "javascript"));
  assert(holds(sugi::convert(dot, "canon", {.skipLayout = true}), "a -> b"));
}

struct TwoFiles : sugi::SourceFiles {
  std::string findFile(const std::string& path) override { return read(path) ? path : ""; }
  std::string findFolder(const std::string& path) override { return path == "/app" ? path : ""; }
  std::vector<std::string> list(const std::string&) override { return {"a.c", "b.h"}; }
  std::optional<std::string> read(const std::string& path) override {
    if (path == "/app/a.c") return "#include \"b.h\"\n";
    if (path == "/app/b.h") return "#include <stdio.h>\n";
    return std::nullopt;
  }
};

void scanIncludes() {
  TwoFiles files;
  sugi::IncludeProject project(files, {.root = "/app", .folder = "/app"});
  const sugi::IncludeGraph graph = project.includes({"a.c"});
  assert(project.ok() && graph.nodes.size() == 3 && sugi::findCycles(graph).empty());
  const sugi::Output svg = sugi::convert(sugi::picture(sugi::select(graph, {.system = false})), "svg");
  assert(holds(svg, ">b.h<") && !holds(svg, "stdio"));
}

}  // namespace

int main() {
  drawText();
  setEveryOption();
  scanIncludes();
  std::puts("all calls work");
}
