#include "layout/order/input_order.hpp"

#include <compare>
#include <tuple>

namespace sugi::layout::order {
namespace {

// Twins have links of the same kind to the same neighbours, so they can trade places, links and all.
class Twins {
 public:
  Twins(const Graph& graph, Order& order) : graph_(graph), order_(order), leaving_(graph.leaving) {
    for (const Vertical direction : {kDown, kUp}) {
      for (int vertex = 0; vertex < sizeOf(graph.vertices); ++vertex)
        sortBy(leaving_[direction].edit(vertex), [&](int link) {
          return std::pair{kindOf(link, direction), link};
        });
    }
  }

  // The twins of one layer, since those of the next may be their neighbours.
  void sortLayer(int layer, const std::vector<bool>& constrained) {
    Row& row = order_.rows[layer];
    places_.clear();
    for (int at = 0; at < sizeOf(row); ++at) {
      if (isVertex(row[at]) && !graph_.vertices[row[at]].immovable && !constrained[row[at]])
        places_.push_back(at);
    }
    std::sort(places_.begin(), places_.end(), [&](int a, int b) {
      const auto order = compare(row[a], row[b]);
      return std::is_neq(order) ? std::is_lt(order) : a < b;
    });
    for (int first = 0, end = 0; first < sizeOf(places_); first = end) {
      twins_.clear();
      for (end = first; end < sizeOf(places_) && std::is_eq(compare(row[places_[first]], row[places_[end]]));
           ++end) {
        twins_.push_back(row[places_[end]]);
      }
      if (twins_.size() > 1) trade(row, std::span(places_).subspan(first, end - first));
    }
    replaceDummies(layer);
  }

 private:
  using Kind = std::tuple<int, int, int, int>;

  [[nodiscard]] Kind kindOf(int index, Vertical direction) const {
    const Link& link = graph_.links[index];
    return {link.end[direction], link.port[kUp], link.port[kDown], link.weight};
  }

  [[nodiscard]] std::strong_ordering compare(int a, int b) const {
    if (const auto order = graph_.vertices[a].cluster <=> graph_.vertices[b].cluster; std::is_neq(order))
      return order;
    for (const Vertical direction : {kUp, kDown}) {
      const auto first = leaving_[direction][a];
      const auto second = leaving_[direction][b];
      if (first.size() != second.size()) return first.size() <=> second.size();
      for (std::size_t at = 0; at < first.size(); ++at) {
        const auto order = kindOf(first[at], direction) <=> kindOf(second[at], direction);
        if (std::is_neq(order)) return order;
      }
    }
    return std::strong_ordering::equal;
  }

  void trade(Row& row, std::span<const int> places) {
    std::sort(twins_.begin(), twins_.end());
    for (int index = 0; index < sizeOf(places); ++index) {
      const int former = std::exchange(row[places[index]], twins_[index]);
      for (const Vertical direction : {kDown, kUp}) {
        for (int at = 0; former != twins_[index] && at < sizeOf(leaving_[direction][former]); ++at) {
          const int link = leaving_[direction][former][at];
          if (order_.spanOf(graph_.links[link]) == 1) continue;
          if (replacements_.empty()) replacements_.assign(graph_.links.size(), kNone);
          replacements_[link] = leaving_[direction][twins_[index]][at];
          replaced_.push_back(link);
        }
      }
    }
  }

  // Of the links of all twins that traded places in a layer.
  void replaceDummies(int layer) {
    int top = layer;
    int bottom = layer;
    for (const int link : replaced_) {
      top = std::min(top, order_.layerOf[graph_.links[link].end[kUp]] + 1);
      bottom = std::max(bottom, order_.layerOf[graph_.links[link].end[kDown]] - 1);
    }
    for (int passed = top; passed <= bottom && !replaced_.empty(); ++passed) {
      for (Entry& entry : order_.rows[passed]) {
        if (!isVertex(entry) && replacements_[~entry] != kNone) entry = ~replacements_[~entry];
      }
    }
    for (const int link : replaced_) replacements_[link] = kNone;
    replaced_.clear();
  }

  const Graph& graph_;
  Order& order_;
  Both<Vertical, Buckets> leaving_;  // sorted by kind
  std::vector<int> places_;
  std::vector<int> twins_;
  std::vector<int> replacements_;
  std::vector<int> replaced_;
};

}  // namespace

Agreement agreementOf(const Graph& graph, const Order& order) {
  Agreement agreement;
  for (const Row& row : order.rows) {
    for (int before = kNone; const Entry entry : row) {
      if (graph.kindOf(entry) != EntryKind::Node) continue;
      if (before != kNone) ++(before < entry ? agreement.inOrder : agreement.inverted);
      before = entry;
    }
  }
  return agreement;
}

void sortTwins(const Graph& graph, Order& order) {
  std::vector<bool> constrained(graph.vertices.size(), false);
  for (const InLayerConstraint& constraint : graph.constraints) {
    for (const Entry entry : {constraint.left, constraint.right}) {
      if (isVertex(entry)) constrained[entry] = true;
    }
  }
  Twins twins(graph, order);
  for (int layer = 0; layer < sizeOf(order.rows); ++layer) twins.sortLayer(layer, constrained);
}

}  // namespace sugi::layout::order
