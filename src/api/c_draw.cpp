// The C API: building, drawing and rendering graphs.
#include "api/c_handles.hpp"
#include "api/statements.hpp"
#include "base/version.hpp"

using sugi::api::bytesAt;
using sugi::api::changed;
using sugi::api::contained;
using sugi::api::kFailure;
using sugi::api::orEmpty;

struct sugi_graph {
  sugi::Graph graph;
};

struct sugi_output {
  explicit sugi_output(sugi::Output made) : ok(made.ok), bytes(std::move(made.bytes)) {
    diagnostics.assign(std::move(made.diagnostics));
  }

  bool ok;
  std::string bytes;
  sugi::api::CDiagnostics diagnostics;
};

namespace {

template <class Work>
auto withOptions(const sugi_options* options, Work work) {
  return contained([&] { return options != nullptr ? work(options->options) : work(sugi::Options()); });
}

// Calls `statement` with the attributes and the subgraph in their C++ form.
template <class Statement>
int addStatement(sugi_graph* graph, int subgraph, const sugi_attribute* list, Statement statement) {
  if (graph == nullptr || subgraph < 0 || subgraph > graph->graph.statements().subgraphCount) return kFailure;
  return changed(graph, [&] {
    sugi::Attributes attributes;
    for (; list != nullptr && list->name != nullptr; ++list) {
      attributes.push_back(sugi::api::attributeOf(list->name, list->value, list->html));
    }
    return statement(attributes, static_cast<sugi::Subgraph>(subgraph));
  });
}

}  // namespace

const char* sugi_version() { return sugi::version().data(); }

const char* sugi_dot_version() { return SUGI_DOT_VERSION; }

const char* sugi_format(size_t index) {
  return contained([&] {
    const std::vector<std::string_view> names = sugi::formats();
    return index < names.size() ? names[index].data() : nullptr;
  });
}

sugi_graph* sugi_graph_new(const char* name, int directed, int strict) {
  return contained([&] { return new sugi_graph{sugi::Graph({orEmpty(name), directed != 0, strict != 0})}; });
}

void sugi_graph_free(sugi_graph* graph) { delete graph; }

int sugi_graph_node(sugi_graph* graph, int subgraph, const char* name, const sugi_attribute* attributes) {
  if (name == nullptr) return kFailure;
  return addStatement(graph, subgraph, attributes,
                      [&](const auto& list, auto in) { graph->graph.node(name, list, in); });
}

int sugi_graph_edge(sugi_graph* graph, int subgraph, const char* tail, const char* head,
                    const sugi_attribute* attributes) {
  if (tail == nullptr || head == nullptr) return kFailure;
  return addStatement(graph, subgraph, attributes,
                      [&](const auto& list, auto in) { graph->graph.edge(tail, head, list, in); });
}

int sugi_graph_subgraph(sugi_graph* graph, int parent, const char* name, const sugi_attribute* attributes) {
  return addStatement(graph, parent, attributes, [&](const auto& list, auto in) {
    return graph->graph.subgraph(orEmpty(name), list, in);
  });
}

int sugi_graph_cluster(sugi_graph* graph, int parent, const char* name, const sugi_attribute* attributes) {
  return addStatement(graph, parent, attributes, [&](const auto& list, auto in) {
    return graph->graph.cluster(orEmpty(name), list, in);
  });
}

int sugi_graph_set(sugi_graph* graph, int subgraph, sugi_kind kind, const sugi_attribute* attributes) {
  return addStatement(graph, subgraph, attributes, [&](const auto& list, auto in) {
    switch (kind) {
      case SUGI_GRAPH: graph->graph.set(list, in); return 0;
      case SUGI_NODE: graph->graph.nodeDefaults(list, in); return 0;
      case SUGI_EDGE: graph->graph.edgeDefaults(list, in); return 0;
    }
    return kFailure;
  });
}

sugi_output* sugi_render(const char* dot, size_t size, const char* format, const sugi_options* options) {
  return withOptions(options, [&](const sugi::Options& given) {
    return new sugi_output(sugi::convert(bytesAt(dot, size), orEmpty(format), given));
  });
}

sugi_drawing* sugi_draw(const char* dot, size_t size, const sugi_options* options) {
  return withOptions(options, [&](const sugi::Options& given) {
    return new sugi_drawing(sugi::draw(bytesAt(dot, size), given));
  });
}

int sugi_draw_each(const char* dot, size_t size, const sugi_options* options, sugi_take_fn take, void* user) {
  if (take == nullptr) return kFailure;
  return withOptions(options, [&](const sugi::Options& given) {
    sugi::drawEach(bytesAt(dot, size), given,
                   [&](const sugi::Drawing& drawing) { return take(user, new sugi_drawing(drawing)) == 0; });
    return 0;
  });
}

sugi_drawing* sugi_draw_graph(const sugi_graph* graph, const sugi_options* options) {
  if (graph == nullptr) return nullptr;
  return withOptions(
      options, [&](const sugi::Options& given) { return new sugi_drawing(sugi::draw(graph->graph, given)); });
}

void sugi_drawing_free(sugi_drawing* drawing) { delete drawing; }

int sugi_drawing_ok(const sugi_drawing* drawing) {
  return drawing != nullptr && drawing->drawing.ok() ? 1 : 0;
}

int sugi_drawing_drawn(const sugi_drawing* drawing) {
  return drawing != nullptr && drawing->drawing.drawn() ? 1 : 0;
}

const sugi_diagnostic* sugi_drawing_diagnostic(const sugi_drawing* drawing, size_t index) {
  return drawing != nullptr ? drawing->diagnostics.at(index) : nullptr;
}

sugi_output* sugi_drawing_render(const sugi_drawing* drawing, const char* format) {
  return sugi_drawing_render_until(drawing, format, nullptr, nullptr);
}

sugi_output* sugi_drawing_render_until(const sugi_drawing* drawing, const char* format, sugi_cancel_fn cancel,
                                       void* user) {
  if (drawing == nullptr) return nullptr;
  const auto cancelled = [=] { return cancel != nullptr && cancel(user) != 0; };
  return contained([&] { return new sugi_output(drawing->drawing.render(orEmpty(format), cancelled)); });
}

void sugi_output_free(sugi_output* output) { delete output; }

int sugi_output_ok(const sugi_output* output) { return output != nullptr && output->ok ? 1 : 0; }

const char* sugi_output_bytes(const sugi_output* output) {
  return output != nullptr ? output->bytes.c_str() : "";
}

size_t sugi_output_size(const sugi_output* output) { return output != nullptr ? output->bytes.size() : 0; }

const sugi_diagnostic* sugi_output_diagnostic(const sugi_output* output, size_t index) {
  return output != nullptr ? output->diagnostics.at(index) : nullptr;
}
