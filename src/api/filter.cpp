#include "api/filter.hpp"

#include <algorithm>

#include "api/guard.hpp"
#include "parse/dot/parser.hpp"
#include "render/data/data.hpp"
#include "render/data/size_check.hpp"

namespace sugi::api {
namespace {

// Only under a default label does a node need \N to say that it has none.
std::string canonical(const model::Graph& graph, const Limits& limits, Reporter& reporter) {
  render::DataInput input{graph};
  input.statesDefaultLabel =
      std::any_of(graph.subgraphs.begin(), graph.subgraphs.end(), [&](const model::Subgraph& subgraph) {
        return graph.find(subgraph.nodeDefaults, model::Attr::Label) != nullptr;
      });
  Cancellation never;
  render::Buffer out;
  render::writeDot(input, render::Detail::Stated, {reporter, never, limits}, out);
  return out.take();
}

void apply(const Filter& filter, model::Graph& graph, const Limits& limits, Reporter& reporter,
           Filtered& result) {
  using Kind = Filter::Kind;
  result.name = graph.root().name;
  result.directed = graph.directed;
  // A changed edge gets a copy of its attributes.
  if (filter.kind != Kind::Nop) render::data::checkExpandedSize(graph, limits);
  if (filter.kind == Kind::Unflatten) filters::unflatten(graph, filter.unflattening);
  if (filter.kind == Kind::Tred || filter.kind == Kind::Acyclic) {
    if (!graph.directed) return;
    const auto change = filter.kind == Kind::Tred ? filters::reduceTransitively : filters::makeAcyclic;
    for (const model::Edge& edge : change(graph, reporter))
      result.changed.emplace_back(graph.nodes[edge.tail].name, graph.nodes[edge.head].name);
  }
  if (filter.writes) result.output.bytes = canonical(graph, limits, reporter);
}

}  // namespace

void filterEach(std::string_view dot, std::string_view fileName, const Filter& filter, const Limits& limits,
                const std::function<void(const Filtered&)>& take) {
  const Source nameOnly{std::string(fileName), {}};
  const model::Presets presets{.limits = limits};
  std::optional<parse::DotReader> reader;
  for (bool ok = true; ok;) {
    Reporter reporter(&nameOnly);
    std::optional<model::Graph> graph;
    Filtered result;
    ok = guarded(reporter, [&] {
      checkSize(dot, limits);
      if (!reader) reader.emplace(dot, fileName);
      graph = reader->next(presets, reporter);
      if (graph) apply(filter, *graph, limits, reporter, result);
    });
    if (ok && !graph) return;
    result.output.ok = ok;
    result.output.diagnostics = reporter.take();
    take(result);
  }
}

}  // namespace sugi::api
