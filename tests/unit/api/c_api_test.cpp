// Under LeakSanitizer these also show that freeing the handles frees everything.
#include <array>
#include <cstring>

#include "sugi/sugi.h"
#include "sugi/sugi.hpp"
#include "support/catch.hpp"
#include "text/builtin_faces.hpp"

namespace {

// The bytes, or else the diagnostics.
std::string consume(sugi_output* output) {
  std::string text(sugi_output_bytes(output), sugi_output_size(output));
  for (std::size_t i = 0; sugi_output_ok(output) == 0 && sugi_output_diagnostic(output, i) != nullptr; ++i) {
    text += sugi_output_diagnostic(output, i)->text;
  }
  sugi_output_free(output);
  return text;
}

std::string renderInC(std::string_view dot, const char* format, const sugi_options* options) {
  return consume(sugi_render(dot.data(), dot.size(), format, options));
}

TEST_CASE("C: every format gives the bytes of the C++ API") {
  const std::string_view dot = "digraph { a -> b }";
  sugi_drawing* drawing = sugi_draw(dot.data(), dot.size(), nullptr);
  std::size_t count = 0;
  for (; const char* format = sugi_format(count); ++count) {
    CHECK(consume(sugi_drawing_render(drawing, format)) == sugi::convert(dot, format).bytes);
  }
  CHECK(count == sugi::formats().size());
  CHECK(sugi_version() == sugi::version());
  sugi_drawing_free(drawing);
}

TEST_CASE("C: a graph is built") {
  const sugi_attribute bold[] = {{"label", "<b>x</b>", 1}, {}};
  const sugi_attribute red[] = {{"color", "red", 0}, {}};
  sugi_graph* graph = sugi_graph_new("G", 0, 0);
  const int cluster = sugi_graph_cluster(graph, SUGI_ROOT, "cluster_1", bold);
  CHECK(sugi_graph_set(graph, cluster, SUGI_NODE, red) == 0);
  CHECK(sugi_graph_node(graph, sugi_graph_subgraph(graph, cluster, nullptr, nullptr), "a", nullptr) == 0);
  CHECK(sugi_graph_edge(graph, SUGI_ROOT, "a", "b", red) == 0);
  CHECK(sugi_graph_node(graph, 3, "c", nullptr) == -1);
  sugi_drawing* drawing = sugi_draw_graph(graph, nullptr);
  sugi_graph_free(graph);
  CHECK(
      consume(sugi_drawing_render(drawing, "svg")) ==
      renderInC("graph G { subgraph cluster_1 { label=<<b>x</b>> node [color=red] {a} } a -- b [color=red] }",
                "svg", nullptr));
  sugi_drawing_free(drawing);
}

TEST_CASE("C: options and callbacks take effect") {
  sugi_options* options = sugi_options_new();
  const char* dot = "digraph { node [shape=box] a [image=\"i.svg\" URL=\"javascript:x\"] b }";
  const auto gives = [&](const char* format, const char* part) {
    return renderInC(dot, format, options).find(part) != std::string::npos;
  };
  sugi_options_add_attribute(options, SUGI_NODE, "shape", "egg", 0);
  CHECK((!gives("plain", "egg") && !gives("svg", "javascript") && !gives("svg", "<image")));
  sugi_options_set_flag(options, SUGI_OVERRIDE_ATTRIBUTES, 1);
  sugi_options_set_flag(options, SUGI_DROP_SCRIPT_URLS, 0);
  sugi_options_on_read(
      options,
      [](void*, const char*, size_t* size) -> const void* {
        const char* svg = R"(<svg width="9pt" height="9pt"/>)";
        *size = std::strlen(svg);
        return svg;
      },
      nullptr);
  CHECK((gives("plain", "egg") && gives("svg", "javascript") && gives("svg", "<image")));

  sugi_options_add_attribute(options, SUGI_NODE, "shape", "box", 0);
  sugi_options_on_measure(
      options,
      [](void*, const char* text, const char*, double, int, int) { return *text == 'b' ? 704.0 : -1; },
      nullptr);
  int phases = 0;
  sugi_options_on_phase(
      options, [](void* count, const char*) { ++*static_cast<int*>(count); }, &phases);
  CHECK((gives("plain", " 10 0.5 b ") && phases >= 3));

  sugi_options_on_cancel(
      options, [](void*) { return 1; }, nullptr);
  CHECK(gives("svg", "cancelled"));
  sugi_options_on_cancel(options, nullptr, nullptr);
  CHECK(sugi_options_set_threads(options, 0) == -1);
  CHECK(sugi_options_set_threads(options, 2) == 0);
  sugi_options_set_like(options, "{", 1);
  CHECK(gives("svg", "the earlier drawing cannot be used"));
  sugi_options_set_file_name(options, "g.dot");
  sugi_options_set_limit(options, SUGI_LIMIT_NODES, 1);
  CHECK(gives("svg", "Error: g.dot:1:65: more than 1 nodes"));
  CHECK(sugi_options_add_font(options, "junk", 4, "bad.ttf")->is_error == 1);
  sugi_options_free(options);
}

TEST_CASE("C: an installed family is used when the flag asks for it") {
  sugi_options* options = sugi_options_new();
  sugi_options_on_installed_fonts(
      options, [](void*, size_t index) { return index == 0 ? "/fonts/Mine.ttf" : nullptr; },
      [](void*, const char*, size_t* size) -> const void* {
        const std::string_view file = sugi::text::kFaceFiles[sugi::text::faceOf(sugi::text::Family::Mono)];
        *size = file.size();
        return file.data();
      },
      nullptr);
  for (const int on : {0, 1}) {
    sugi_options_set_flag(options, SUGI_USE_INSTALLED_FAMILIES, on);
    const std::string_view dot = "digraph { a [fontname=Mine] }";
    sugi_output* pdf = sugi_render(dot.data(), dot.size(), "pdf", options);
    const std::string_view bytes(sugi_output_bytes(pdf), sugi_output_size(pdf));
    CHECK((bytes.find("+SugiMono") != std::string_view::npos) == (on == 1));
    sugi_output_free(pdf);
  }
  sugi_options_free(options);
}

TEST_CASE("C: each graph is handed over, with its diagnostics") {
  std::vector<sugi_drawing*> drawings;
  const std::string_view dot = "graph {}\ngraph { ! }";
  sugi_draw_each(
      dot.data(), dot.size(), nullptr,
      [](void* all, sugi_drawing* drawing) {
        static_cast<std::vector<sugi_drawing*>*>(all)->push_back(drawing);
        return 0;
      },
      &drawings);
  REQUIRE(drawings.size() == 2);
  CHECK((sugi_drawing_ok(drawings[0]) == 1 && sugi_drawing_diagnostic(drawings[0], 0) == nullptr));
  const sugi_diagnostic* fault = sugi_drawing_diagnostic(drawings[1], 0);
  CHECK(
      (sugi_drawing_ok(drawings[1]) == 0 && fault->is_error == 1 && fault->line == 2 && fault->column == 9));
  for (sugi_drawing* drawing : drawings) sugi_drawing_free(drawing);
}

TEST_CASE("C: null handles fail without harm") {
  CHECK(sugi_options_set_file_name(nullptr, "a") == -1);
  CHECK(sugi_graph_node(nullptr, SUGI_ROOT, "a", nullptr) == -1);
  CHECK(sugi_diagram_edge(nullptr, 0, 0) == -1);
  CHECK(sugi_drawing_render(sugi_draw_graph(nullptr, nullptr), "svg") == nullptr);
  CHECK((sugi_output_ok(nullptr) == 0 && sugi_layout_ok(sugi_lay_out(nullptr, nullptr)) == 0));
  CHECK(consume(sugi_render(nullptr, 0, "svg", nullptr)) == "Error: the input holds no graph\n");
}

TEST_CASE("C: layout alone") {
  sugi_diagram* diagram = sugi_diagram_new();
  const int tail = sugi_diagram_node(diagram, 50, 20, sugi_diagram_cluster(diagram, -1));
  const int head = sugi_diagram_node(diagram, 50, 20, -1);
  const int edge = sugi_diagram_edge(diagram, tail, head);
  const double values[] = {SUGI_UP, 10};
  CHECK(sugi_diagram_set(diagram, SUGI_DIAGRAM_DIRECTION, 0, values, 1) == 0);
  CHECK(sugi_diagram_set(diagram, SUGI_EDGE_ARROWS, edge, values, 2) == 0);
  CHECK(sugi_diagram_set(diagram, SUGI_EDGE_ARROWS, edge, values, 1) == -1);
  CHECK(sugi_diagram_set(diagram, SUGI_EDGE_WEIGHT, -1, values, 1) == -1);

  sugi_layout* layout = sugi_lay_out(diagram, nullptr);
  std::array<sugi_point, 2> centres{};
  CHECK(sugi_layout_get(layout, SUGI_PLACE_NODE, tail, &centres[0], 1) == 1);
  CHECK(sugi_layout_get(layout, SUGI_PLACE_NODE, head, &centres[1], 1) == 1);
  CHECK(centres[0].y >= centres[1].y + 56);
  CHECK(sugi_layout_get(layout, SUGI_PLACE_CURVE, edge, centres.data(), 2) % 3 == 1);
  CHECK(sugi_layout_get(layout, SUGI_PLACE_CLUSTER, 1, nullptr, 0) == 0);
  sugi_layout_free(layout);

  const int missing = 7;
  sugi_diagram_same_rank(diagram, &missing, 1);
  layout = sugi_lay_out(diagram, nullptr);
  CHECK(std::string(sugi_layout_diagnostic(layout, 0)->message) == "sameRank[0].node must be from 0 to 1");
  sugi_layout_free(layout);
  sugi_diagram_free(diagram);
}

}  // namespace
