// All selected layers are drawn as one picture. What is hidden keeps its place, so the pictures of different
// selections can be laid over each other.
#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "measure/steps.hpp"

namespace sugi::measure {
namespace {

using model::Attr;

class Layers {
 public:
  Layers(const model::Graph& graph, Budget& budget)
      : graph_(graph), budget_(budget), root_(graph.root().settings) {
    separators_ = text(root_, Attr::LayerSep, ":\t ");
    listSeparators_ = text(root_, Attr::LayerListSep, ",");
    for (std::string_view rest = text(root_, Attr::Layers); !rest.empty();) {
      const std::string_view name = ascii::takeUntil(rest, separators_);
      if (!name.empty()) numbers_.intern(0, name, ++count_);
    }

    // Counts the selected layers up to each number.
    std::vector<int> opened(count_ + 2);
    forEachRange(text(root_, Attr::LayerSelect), [&](int first, int last) {
      ++opened[first];
      --opened[last + 1];
    });
    selectedUpTo_.assign(1, 0);
    for (int layer = 1, open = 0; layer <= count_; ++layer) {
      open += opened[layer];
      selectedUpTo_.push_back(selectedUpTo_.back() + (open > 0 ? 1 : 0));
    }
  }

  [[nodiscard]] bool anySelected() const { return selectedUpTo_.back() > 0; }

  // Empty if the object names no layer.
  std::optional<bool> isSelected(model::Settings settings) {
    const std::string_view ranges = text(settings, Attr::Layer);
    if (ranges.empty()) return std::nullopt;
    budget_.spendBytes(ranges.size());
    return selected_.get(0, ranges, [&] {
      bool selected = false;
      forEachRange(ranges,
                   [&](int first, int last) { selected |= selectedUpTo_[last] > selectedUpTo_[first - 1]; });
      return selected;
    });
  }

 private:
  [[nodiscard]] std::string_view text(model::Settings settings, Attr key,
                                      std::string_view otherwise = {}) const {
    budget_.spendBytes(graph_.list(settings.own).size() + graph_.list(settings.inherited).size());
    const model::Setting* setting = graph_.find(settings, key);
    return setting != nullptr && !setting->value.empty() ? setting->value : otherwise;
  }

  // 0 if there is no such layer.
  [[nodiscard]] int numberOf(std::string_view name, int ofAll) const {
    if (name == "all") return ofAll;
    if (const int found = numbers_.find(0, name); found != model::NameTable::kAbsent) return found;
    const double number = takeDecimal(name).value_or(0);
    return name.empty() && number >= 1 && number <= count_ ? static_cast<int>(number) : 0;
  }

  template <typename Visit>
  void forEachRange(std::string_view ranges, const Visit& visit) {
    while (!ranges.empty() && count_ > 0) {
      std::string_view range = ascii::trimmed(ascii::takeUntil(ranges, listSeparators_));
      const std::string_view start = ascii::takeUntil(range, separators_);
      range.remove_prefix(std::min(range.find_first_not_of(separators_), range.size()));
      const int first = numberOf(start, 1);
      const int last = numberOf(range.empty() ? start : range, count_);
      if (first > 0 && last > 0) visit(std::min(first, last), std::max(first, last));
    }
  }

  const model::Graph& graph_;
  Budget& budget_;
  model::Settings root_;
  std::string_view separators_;
  std::string_view listSeparators_;
  model::NameTable numbers_;
  int count_ = 0;
  std::vector<int> selectedUpTo_;
  TextCache<bool> selected_;
};

// An edge without a layer is in those of its ends, and a node without one in those of its edges.
void hideNodesAndEdges(MeasuredGraph& measured, Layers& layers) {
  const model::Graph& graph = *measured.graph;
  std::vector<std::optional<bool>> stated;
  stated.reserve(graph.nodes.size());
  for (const model::Node& node : graph.nodes) stated.push_back(layers.isSelected(node.settings));

  std::vector<std::optional<bool>> byEdges(graph.nodes.size());
  for (int i = 0; i < sizeOf(graph.edges); ++i) {
    const model::Edge& edge = graph.edges[i];
    const std::optional<bool> own = layers.isSelected(edge.settings);
    measured.edges[i].selected =
        own.value_or(stated[edge.tail].value_or(true) || stated[edge.head].value_or(true));
    for (const int end : {edge.tail, edge.head})
      byEdges[end] = byEdges[end].value_or(false) || own.value_or(true);
  }
  for (int i = 0; i < sizeOf(graph.nodes); ++i)
    measured.nodes[i].visible &= stated[i].value_or(byEdges[i].value_or(true));
}

}  // namespace

void selectLayers(MeasuredGraph& measured, Budget& budget, Reporter& reporter) {
  const model::Graph& graph = *measured.graph;
  const model::Setting* selection = graph.find(graph.root().settings, Attr::LayerSelect);
  if (selection == nullptr || selection->value.empty()) return;
  Layers layers(graph, budget);
  if (!layers.anySelected())
    return reporter.warn("layerselect=" + quoted(selection->value) + " is ignored: it names no layer",
                         selection->at);

  hideNodesAndEdges(measured, layers);
  for (ClusterLook& cluster : measured.clusters) {
    cluster.visible &= layers.isSelected(graph.subgraphs[cluster.subgraph].settings).value_or(true);
  }
}

}  // namespace sugi::measure
