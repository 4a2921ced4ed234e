#include "scene/concessions.hpp"

namespace sugi::scene {
namespace {

using model::Attr;

struct Wording {
  Attr key;
  std::string_view cause;
};

// By layout::Conflict.
constexpr Wording kWordings[] = {
    {Attr::RankDir, "a rank group reaches across its border"},
    {Attr::Dock, "a rank group ties it to the rest of the graph"},
    {Attr::Dock, "it lies in a cluster"},
    {Attr::Lanes, "a rank group contradicts the order of its bands"},
};

}  // namespace

void warnOfConcessions(const measure::MeasuredGraph& measured, const layout::Result& result,
                       Reporter& reporter) {
  const model::Graph& graph = *measured.graph;
  for (const auto [conflict, cluster, node] : result.concessions) {
    const model::Subgraph& scope =
        graph.subgraphs[cluster == kNone ? model::kRoot : measured.clusters[cluster].subgraph];
    const std::string owner = node != kNone      ? "node " + quoted(graph.nodes[node].name)
                              : cluster != kNone ? "the cluster " + quoted(scope.name)
                                                 : "the graph";
    const Wording& wording = kWordings[static_cast<int>(conflict)];
    const model::Setting* setting =
        graph.find(node != kNone ? graph.nodes[node].settings : scope.settings, wording.key);
    reporter.warn(
        std::string(setting->name) + " of " + owner + " is ignored, since " + std::string(wording.cause),
        setting->at);
  }
}

}  // namespace sugi::scene
