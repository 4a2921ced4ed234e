#include "layout/order/spare_layers.hpp"

namespace sugi::layout::order {
namespace {

constexpr double kVeryWide = 4;  // the widest layer over the height of the drawing

bool mayChangeLayers(const Graph& graph) {
  return !graph.layersFixed && graph.clusters.size() == 0 && graph.pairs.empty();
}

}  // namespace

void addSpareLayer(const Graph& graph, Order& order) {
  if (!mayChangeLayers(graph)) return;
  std::vector<double> widths(order.rows.size(), 0);
  for (int vertex = 0; vertex < sizeOf(graph.vertices); ++vertex) {
    widths[order.layerOf[vertex]] += graph.vertices[vertex].width + graph.separation;
  }
  const int widest = static_cast<int>(std::max_element(widths.begin(), widths.end()) - widths.begin());
  if (widths[widest] <= kVeryWide * graph.layerPitch * sizeOf(order.rows)) return;

  // Links pass the new layer in the order in which they arrive below it.
  std::vector<int> cameFrom(graph.links.size());
  for (int at = 0; widest > 0 && at < sizeOf(order.rows[widest - 1]); ++at) {
    const Entry entry = order.rows[widest - 1][at];
    if (!isVertex(entry)) {
      cameFrom[~entry] = at;
      continue;
    }
    for (const int link : graph.leaving[kDown][entry]) cameFrom[link] = at;
  }
  Row spare;
  for (const Entry entry : order.rows[widest]) {
    if (!isVertex(entry)) {
      spare.push_back(entry);
      continue;
    }
    const auto links = graph.leaving[kUp][entry];
    for (const int link : links) spare.push_back(~link);
    std::sort(spare.end() - sizeOf(links), spare.end(), [&](Entry a, Entry b) {
      return std::pair{cameFrom[~a], ~a} < std::pair{cameFrom[~b], ~b};
    });
  }
  order.rows.insert(order.rows.begin() + widest, std::move(spare));
  for (int& layer : order.layerOf) layer += layer >= widest ? 1 : 0;
}

void dropSpareLayers(const Graph& graph, Order& order) {
  if (!mayChangeLayers(graph)) return;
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
