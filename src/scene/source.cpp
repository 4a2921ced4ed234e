#include "scene/source.hpp"

#include <algorithm>
#include <numeric>

#include "model/graph.hpp"

namespace sugi::scene {
namespace {

constexpr std::int64_t kMemberBytes = 4;

struct ListSize {
  std::int64_t values = 0;
  std::int64_t bytes = 0;

  ListSize operator+(ListSize other) const { return {values + other.values, bytes + other.bytes}; }
};

class SourceMeter {
 public:
  SourceMeter(const model::Graph& graph, const Limits& limits) : limits_(limits), sizes_(graph.listCount()) {
    for (model::ListId id = 0; id < sizes_.size(); ++id) {
      for (const model::Setting& setting : graph.list(id))
        sizes_[id] = sizes_[id] + ListSize{1, std::ssize(setting.name) + std::ssize(setting.value)};
    }
  }

  [[nodiscard]] ListSize sizeOf(model::Settings settings) const {
    return sizes_[settings.inherited] + sizes_[settings.own];
  }

  void add(ListSize size) {
    total_ = total_ + size;
    if (total_.values > limits_.attributes) {
      throw Refusal(beyondLimit(limits_.attributes, "attributes once defaults are filled in", "attributes"));
    }
    if (total_.bytes > limits_.expandedBytes) {
      throw Refusal(beyondLimit(limits_.expandedBytes, "bytes of attributes and members of subgraphs",
                                "expandedBytes"));
    }
  }

 private:
  const Limits& limits_;
  std::vector<ListSize> sizes_;  // by list
  ListSize total_;
};

// Of two attributes with one name, the later stays.
void sortAttributes(Attributes& attributes) {
  std::reverse(attributes.begin(), attributes.end());
  std::stable_sort(attributes.begin(), attributes.end(),
                   [](const Attribute& a, const Attribute& b) { return a.name < b.name; });
  const auto sameName = [](const Attribute& a, const Attribute& b) { return a.name == b.name; };
  attributes.erase(std::unique(attributes.begin(), attributes.end(), sameName), attributes.end());
}

void appendList(const model::Graph& graph, model::ListId list, Attributes& attributes) {
  for (const model::Setting& setting : graph.list(list))
    attributes.push_back({setting.name, setting.value, setting.html});
}

Attributes overridden(Attributes attributes, const model::Graph& graph, model::ListId list) {
  appendList(graph, list, attributes);
  sortAttributes(attributes);
  return attributes;
}

Attributes attributesOf(const model::Graph& graph, model::Settings settings) {
  Attributes attributes;
  appendList(graph, settings.inherited, attributes);
  return overridden(std::move(attributes), graph, settings.own);
}

Attributes attributesOf(const model::Graph& graph, const model::Edge& edge) {
  Attributes attributes = attributesOf(graph, edge.settings);
  if (edge.tailPort.empty() && edge.headPort.empty()) return attributes;
  if (!edge.tailPort.empty()) attributes.push_back({"tailport", edge.tailPort});
  if (!edge.headPort.empty()) attributes.push_back({"headport", edge.headPort});
  sortAttributes(attributes);
  return attributes;
}

void sortMembers(std::vector<int>& members) {
  std::stable_sort(members.begin(), members.end());
  members.erase(std::unique(members.begin(), members.end()), members.end());
}

void gatherMembers(const model::Graph& graph, std::vector<SourceGraph>& graphs) {
  for (std::size_t i = 0; i < graph.edges.size(); ++i)
    graphs[graph.edges[i].subgraph].edges.push_back(static_cast<int>(i));
  for (std::size_t i = graphs.size() - 1; i > 0; --i) {
    SourceGraph& inner = graphs[i];
    sortMembers(inner.nodes);
    sortMembers(inner.edges);
    if (inner.parent == model::kRoot) continue;
    SourceGraph& outer = graphs[inner.parent];
    outer.nodes.insert(outer.nodes.end(), inner.nodes.begin(), inner.nodes.end());
    outer.edges.insert(outer.edges.end(), inner.edges.begin(), inner.edges.end());
  }
  SourceGraph& root = graphs.front();
  root.nodes.resize(graph.nodes.size());
  root.edges.resize(graph.edges.size());
  std::iota(root.nodes.begin(), root.nodes.end(), 0);
  std::iota(root.edges.begin(), root.edges.end(), 0);
}

}  // namespace

void checkSourceSize(const Scene& scene, const Limits& limits) {
  const model::Graph& graph = *scene.graph;
  SourceMeter meter(graph, limits);
  for (const model::Node& node : graph.nodes) meter.add(meter.sizeOf(node.settings));
  for (const model::Edge& edge : graph.edges) {
    const std::int64_t ends = std::ssize(graph.nodes[edge.tail].name) +
                              std::ssize(graph.nodes[edge.head].name) + std::ssize(edge.tailPort) +
                              std::ssize(edge.headPort);
    meter.add(meter.sizeOf(edge.settings) + ListSize{0, ends});
  }

  std::vector<ListSize> defaults(graph.subgraphs.size());
  std::vector<std::int64_t> depths(graph.subgraphs.size());
  for (std::size_t i = 0; i < graph.subgraphs.size(); ++i) {
    const model::Subgraph& subgraph = graph.subgraphs[i];
    defaults[i] = meter.sizeOf({subgraph.nodeDefaults, subgraph.edgeDefaults});
    if (subgraph.parent != model::kNoParent) {
      defaults[i] = defaults[i] + defaults[subgraph.parent];
      depths[i] = depths[subgraph.parent] + 1;
    }
    meter.add(meter.sizeOf(subgraph.settings) + defaults[i] +
              ListSize{0, depths[i] * std::ssize(subgraph.nodes) * kMemberBytes});
  }
  for (const model::Edge& edge : graph.edges) meter.add({0, depths[edge.subgraph] * kMemberBytes});
}

Source sourceOf(const Scene& scene) {
  const model::Graph& graph = *scene.graph;
  Source source;
  source.strict = graph.strict;
  for (const model::Subgraph& subgraph : graph.subgraphs) {
    SourceGraph stated{
        subgraph.name,     subgraph.parent, kNone, attributesOf(graph, subgraph.settings), {}, {},
        subgraph.children, subgraph.nodes,  {}};
    const SourceGraph& outer = subgraph.parent == model::kNoParent ? stated : source.graphs[subgraph.parent];
    stated.nodeDefaults = overridden(outer.nodeDefaults, graph, subgraph.nodeDefaults);
    stated.edgeDefaults = overridden(outer.edgeDefaults, graph, subgraph.edgeDefaults);
    source.graphs.push_back(std::move(stated));
  }
  for (std::size_t i = 0; i < scene.clusters.size(); ++i)
    source.graphs[scene.clusters[i].subgraph].cluster = static_cast<int>(i);
  gatherMembers(graph, source.graphs);

  source.nodes.reserve(graph.nodes.size());
  source.edges.reserve(graph.edges.size());
  for (const model::Node& node : graph.nodes) source.nodes.push_back(attributesOf(graph, node.settings));
  for (const model::Edge& edge : graph.edges) source.edges.push_back(attributesOf(graph, edge));
  return source;
}

}  // namespace sugi::scene
