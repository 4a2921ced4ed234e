#include "render/data/size_check.hpp"

#include <cstdint>
#include <vector>

namespace sugi::render::data {
namespace {

constexpr std::int64_t kMemberBytes = 4;

struct ListSize {
  std::int64_t values = 0;
  std::int64_t bytes = 0;

  ListSize operator+(ListSize other) const { return {values + other.values, bytes + other.bytes}; }
};

class SizeMeter {
 public:
  SizeMeter(const model::Graph& graph, const Limits& limits) : limits_(limits), sizes_(graph.listCount()) {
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

}  // namespace

void checkExpandedSize(const model::Graph& graph, const Limits& limits) {
  SizeMeter meter(graph, limits);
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

}  // namespace sugi::render::data
