#include "layout/order/empty_layers.hpp"

namespace sugi::layout::order {

void dropEmptyLayers(const Graph& graph, Order& order) {
  if (graph.layersFixed || graph.clusters.size() > 0 || !graph.pairs.empty()) return;
  std::vector<int> slack;
  for (const Link& link : graph.links) slack.push_back(order.spanOf(link) - link.minLength);
  std::vector<int> renumbered;
  int kept = 0;
  for (Row& row : order.rows) {
    renumbered.push_back(kept);
    if (std::all_of(row.begin(), row.end(),
                    [&](Entry entry) { return !isVertex(entry) && slack[~entry] > 0; })) {
      for (const Entry entry : row) --slack[~entry];
    } else {
      order.rows[kept++].swap(row);
    }
  }
  order.rows.resize(kept);
  for (int& layer : order.layerOf) layer = renumbered[layer];
}

}  // namespace sugi::layout::order
