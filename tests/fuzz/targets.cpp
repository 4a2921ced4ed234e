// The libFuzzer targets. They share one program, in which --target=NAME chooses; see scripts/fuzz.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "base/ascii.hpp"
#include "base/big_endian.hpp"
#include "base/image_info.hpp"
#include "base/utf8.hpp"
#include "fuzz/graph_writer.hpp"
#include "layout/arrange.hpp"
#include "measure/colours.hpp"
#include "measure/measure.hpp"
#include "parse/dot/parser.hpp"
#include "parse/label/html.hpp"
#include "parse/label/record.hpp"
#include "render/bitmap.hpp"
#include "render/compress/checksum.hpp"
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
// A built graph has no places, so there the message names the label.
bool drawn(const Drawing& drawing) {
  if (drawing.ok()) return true;
  const auto& all = drawing.diagnostics();
  const auto isError = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; };
  require(std::any_of(all.begin(), all.end(), isError), "a refusal has an error");
  const Diagnostic& error = *std::find_if(all.begin(), all.end(), isError);
  require(error.line > 0 || occurrences(error.message, "(limit: ") + occurrences(error.message, "label") > 0,
          "a clear refusal: " + error.message);
  return false;
}

// Markup that is well formed has no "<" in text or values, so text that broke out would upset the count.
bool tagsBalance(std::string_view xml) {
  int open = 0;
  for (std::size_t at = 0; (at = xml.find('<', at)) != std::string_view::npos; ++at) {
    const std::string_view rest = xml.substr(at);
    if (rest.starts_with("<!--")) {
      if ((at = xml.find("-->", at)) == std::string_view::npos) return false;
    } else if (!rest.starts_with("<!") && !rest.starts_with("<?")) {
      open += rest.starts_with("</") ? -1 : (rest.substr(0, rest.find('>')).ends_with('/') ? 0 : 1);
    }
  }
  return open == 0;
}

// Markup always, and of the other formats one that the input's size picks.
void render(const Drawing& drawing, std::size_t choice) {
  for (const std::string format : {"svg", "cmapx"}) {
    const Output output = drawing.render(format);
    require(output.ok && utf8::isValid(output.bytes), format + " is written as UTF-8");
    require(tagsBalance(output.bytes), "the tags balance:\n" + output.bytes);
  }
  constexpr const char* kTexts[] = {"json", "xdot", "plain-ext", "imap", "ps", "ismap", "xdot_json"};
  const std::string format = kTexts[choice % std::size(kTexts)];
  const Output output = drawing.render(format);
  require(output.ok && utf8::isValid(output.bytes), format + " is written as UTF-8");
  if (choice % 8 == 0) require(drawing.render("png").ok && drawing.render("pdf").ok, "pictures are written");
}

void drawWith(Graph graph, std::size_t choice) {
  graph.edge("a", "b", {{"tailport", "p"}});
  const Drawing drawing = draw(graph, {.limits = kFuzzLimits});
  if (drawn(drawing)) render(drawing, choice);
}

void drawNode(const Attributes& attributes, std::size_t choice) {
  Graph graph;
  graph.node("a", attributes);
  drawWith(std::move(graph), choice);
}

model::Graph firstGraphOf(std::string_view dot) {
  Reporter reporter;
  return *parse::DotReader(dot, "").next({}, reporter);
}

void fuzzDot(std::string_view bytes) {
  bool first = true;
  drawEach(bytes, {.limits = kFuzzLimits}, [&](const Drawing& drawing) {
    const bool isFirst = std::exchange(first, false);
    if (!drawn(drawing)) return true;
    render(drawing, bytes.size());
    const std::string canon = drawing.render("canon").bytes;
    require(draw(canon, {.skipLayout = true}).ok(), "canon can be read again:\n" + canon);
    if (!isFirst) return true;
    const model::Graph was = firstGraphOf(bytes);
    const model::Graph now = firstGraphOf(canon);
    require(was.nodes.size() == now.nodes.size() && was.edges.size() == now.edges.size(),
            "canon has every node and edge:\n" + canon);
    return true;
  });
}

// Each line is a byte that picks an attribute, and its value. All objects that can have it get it.
void fuzzAttributes(std::string_view bytes) {
  const std::size_t choice = bytes.size();
  Options options{.limits = kFuzzLimits,
                  .readFile = [](std::string_view) { return R"(<svg viewBox="0 0 4 3">)"; }};
  while (!bytes.empty()) {
    const std::string_view line = ascii::takeUntil(bytes, "\n");
    if (line.empty()) continue;
    const model::AttrInfo& info = model::allAttrs()[static_cast<unsigned char>(line[0]) % model::kAttrCount];
    if (info.id == model::Attr::Layout) continue;
    const Attribute attribute{std::string(info.name), std::string(line.substr(1))};
    if (info.appliesTo(model::Owner::Graph) || info.appliesTo(model::Owner::Cluster)) {
      options.graphAttributes.push_back(attribute);
    }
    if (info.appliesTo(model::Owner::Node)) options.nodeAttributes.push_back(attribute);
    if (info.appliesTo(model::Owner::Edge)) options.edgeAttributes.push_back(attribute);
  }
  const Drawing drawing = draw("digraph { subgraph cluster { a [shape=polygon] } a -> b -> b }", options);
  if (drawn(drawing)) render(drawing, choice);
}

void fuzzRecord(std::string_view bytes) {
  const std::string label = utf8::repaired(bytes);
  const bool html = bytes.size() % 3 == 0;
  Arena arena;
  parse::Record record;
  Cancellation never;
  parse::parseRecord(label, html, kFuzzLimits, arena, never, record);
  for (int i = 0; !record.fault && i < std::ssize(record.fields); ++i) {
    const parse::Field& field = record.fields[i];
    require(field.list ? field.end > i + 1 && field.end <= std::ssize(record.fields) : field.end == i + 1,
            "lists, and only lists, hold fields");
  }
  drawNode({{"shape", "Mrecord"}, {"label", label, html}}, bytes.size());
}

void fuzzHtml(std::string_view bytes) {
  const std::string label = utf8::repaired(bytes);
  Arena arena;
  parse::Html html;
  Cancellation never;
  parse::parseHtml(label, kFuzzLimits, arena, never, html);
  if (html.fault) return require(html.fault->at <= label.size(), "a fault lies in its label");
  for (const parse::Element& element : html.elements) {
    const parse::Tag around = html.elements[element.container].tag;
    require((element.tag != parse::Tag::Td || around == parse::Tag::Tr) &&
                (element.tag != parse::Tag::Tr || around == parse::Tag::Table),
            "cells are in rows, and rows in tables");
  }
  drawNode({{"label", label, true}}, bytes.size());
}

// The first line is the scheme.
void fuzzColour(std::string_view bytes) {
  const std::string scheme(ascii::takeUntil(bytes, "\n"));
  const std::string colour(bytes);
  const std::vector<measure::Ink> inks = measure::parseColourList(colour, scheme).inks;
  if (inks.empty()) return;
  double shares = 0;
  for (const measure::Ink& ink : inks) shares += std::abs(ink.share);
  require(inks.size() <= measure::kMostColours && std::abs(shares - 1) < 1e-9, "shares add up to 1");
  Graph graph;
  graph.edgeDefaults({{"colorscheme", scheme}, {"color", colour}});
  graph.node("a",
             {{"colorscheme", scheme}, {"style", "filled"}, {"fillcolor", colour}, {"fontcolor", colour}});
  graph.node("b", {{"colorscheme", scheme}, {"style", "wedged"}, {"fillcolor", colour}});
  drawWith(std::move(graph), bytes.size());
}

// Form feeds separate a source, a header, a compilation database and a response file.
void fuzzIncludes(std::string_view bytes) {
  const std::size_t choice = bytes.size();
  MemoryFiles::Tree tree{{"inc/b.h", "#include <a.h>\n"}};
  for (const char* name : {"m.c", "a.h", "db.json", "flags"}) tree[name] = ascii::takeUntil(bytes, "\f");
  MemoryFiles files(tree);
  IncludeProject project(files, {.root = "/p",
                                 .flags = {"@flags"},
                                 .database = tree["db.json"].empty() ? "" : "db.json",
                                 .allBranches = choice % 2 == 1,
                                 .steps = 20'000});
  if (!project.ok()) return;
  const bool upward = choice % 3 == 0;
  if (upward) {
    for (const char* name : {"a.h", "m.c"}) project.scan(name);
    for (const IncludeGraph::Edge& edge : project.inactive().edges)
      require(edge.when == IncludeGraph::When::Never, "an inactive include says so");
  }
  const IncludeGraph graph = upward ? project.includedBy({"a.h"}) : project.includes({"m.c"});
  for (const auto& cycle : findCycles(graph))
    require(cycle.front().from == cycle.back().to, "a cycle closes");
  const IncludeGraph part =
      select(graph, {.folders = choice % 5 == 0 ? 1 : 0, .markCycles = true, .maxNodes = 20, .reduce = true});
  const Output canon = convert(picture(part, {.group = true}), "canon");
  require(canon.ok && firstGraphOf(canon.bytes).edges.size() == part.edges.size(),
          "every include is an edge");
}

void fuzzLike(std::string_view bytes) {
  const Output output =
      convert("digraph { a -> {b c} -> d; a -> d; a -> d [label=x]; subgraph cluster { c e } }", "plain",
              {.like = std::string(bytes), .limits = kFuzzLimits});
  require(output.ok ? occurrences(output.bytes, "\nedge ") == 6
                    : output.diagnostics.back().message.starts_with("the earlier drawing"),
          "a whole drawing, or a refusal of the earlier one");
}

// A font must be safe to measure, rasterise and embed, whether it was accepted whole or is an installed one,
// whose glyphs are checked as they are drawn.
void fuzzFont(std::string_view bytes) {
  Options options{.limits = kFuzzLimits, .useInstalledFamilies = bytes.size() % 4 == 1};
  if (bytes.size() % 2 == 1) {
    options.installedFonts = {[] { return std::vector<std::string>{"fuzzed.ttf"}; },
                              [bytes](const std::string&) { return FontFile{bytes}; }};
  } else if (options.fonts.add(std::string(bytes), "fuzzed.ttf")) {
    return;
  }
  const Drawing drawing =
      draw("digraph { node [fontname=fuzzed] \"AVa é ½ 杉 😀 🌱\u200d🌳\" b [label=<<b><i>A杉林🌱</i></b>>] }",
           options);
  constexpr const char* kPictures[] = {"png", "pdf", "ps"};
  if (drawn(drawing))
    require(!drawing.render(kPictures[bytes.size() % 3]).bytes.empty(), "a picture is written");
}

// Only the size is read by sugi's own code; pixels are stb_image's.
// A mutation would hardly ever get past a PNG's checksums.
std::string withRightChecksums(std::string_view bytes) {
  constexpr std::size_t kSignature = 8, kChunkFrame = 12;
  std::string file(bytes);
  for (std::size_t at = kSignature; bytes.starts_with("\x89PNG") && at + kChunkFrame <= bytes.size();) {
    const std::size_t length = uint32At(bytes, at);
    if (length > bytes.size() - at - kChunkFrame) break;
    std::uint32_t sum = render::crc32(bytes.substr(at + 4, 4 + length));
    at += kChunkFrame + length;
    for (std::size_t byte = 1; byte <= 4; ++byte, sum >>= 8U) file[at - byte] = static_cast<char>(sum);
  }
  return file;
}

void fuzzImage(std::string_view bytes) {
  const std::optional<ImageInfo> info = readImageInfo(bytes);
  if (!info) return;
  for (const double side : {info->size.width, info->size.height}) {
    require(side > 0 && std::isfinite(side), "a size is positive and finite");
  }
  const Output svg = convert("digraph { a [image=i] }", "svg:cairo",
                             {.readFile = [bytes](std::string_view) { return std::string(bytes); }});
  require(tagsBalance(svg.bytes), "an embedded image adds no markup");
  render::Bitmaps bitmaps(Limits{.imagePixels = 100'000});
  const std::string file = withRightChecksums(bytes);
  const render::Bitmap& bitmap = bitmaps.decode(file);
  const std::int64_t pixels = bitmap.fault.empty() ? std::int64_t{info->pixelWidth} * info->pixelHeight : 0;
  require(std::ssize(bitmap.pixels) == pixels, "an image has all its pixels, or none and a reason");
}

void fuzzGraph(std::string_view bytes) {
  const std::string dot = graphFrom(bytes);
  const model::Graph graph = firstGraphOf(dot);
  Reporter reporter;
  const text::FontSet fonts;
  const measure::MeasuredGraph diagram = measure::measure(graph, {fonts, reporter});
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
    {"--target=dot", fuzzDot},
    {"--target=record", fuzzRecord},
    {"--target=html", fuzzHtml},
    {"--target=colour", fuzzColour},
    {"--target=includes", fuzzIncludes},
    {"--target=like", fuzzLike},
    {"--target=attributes", fuzzAttributes},
    {"--target=image", fuzzImage},
    {"--target=font", fuzzFont},
    {"--target=graph", fuzzGraph},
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
