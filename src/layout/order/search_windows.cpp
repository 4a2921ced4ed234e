#include "layout/order/search_windows.hpp"

#include <utility>

namespace sugi::layout::order {
namespace {

constexpr int kLeastRadius = 12;
constexpr double kRadiusPerCrossing = 0.9;
constexpr Window kClosed{kWholeLayers, 0};

Window hull(Window a, Window b) { return {std::min(a.first, b.first), std::max(a.last, b.last)}; }

// Borders and in-layer constraints have penalties that only a pass over the whole layer finds.
bool needsWholeLayers(const Graph& graph) { return graph.clusters.size() > 0 || !graph.constraints.empty(); }

}  // namespace

Radii evenRadii(const Graph& graph, int radius) {
  return Radii(graph.links.size(), needsWholeLayers(graph) ? kWholeLayers : radius);
}

Radii radiiBy(const Graph& graph, const Crossings& crossings) {
  Radii radii = evenRadii(graph, kWholeLayers);
  if (needsWholeLayers(graph)) return radii;
  for (int link = 0; link < sizeOf(radii); ++link) {
    const double crossed =
        static_cast<double>(crossings.ofLink[link]) / (kEdgeWeight * graph.links[link].weight);
    radii[link] =
        static_cast<int>(std::min<double>(kLeastRadius + kRadiusPerCrossing * crossed, kWholeLayers));
  }
  return radii;
}

SearchWindows::SearchWindows(const Graph& graph, const Order& order, const SegmentTable& table, Radii radii)
    : graph_(graph), order_(order), table_(table), radii_(std::move(radii)), windows_(order.rows.size()) {}

Window SearchWindows::around(int layer, int position, int radius) const {
  return {std::max(position - radius, 0), std::min(position + 1 + radius, table_.wholeLayer(layer).last)};
}

// Where the vertex's links pass the next layer. If it has none, between the nearest links in its own window.
Window SearchWindows::ahead(int vertex, Vertical direction, int radius) const {
  const int layer = order_.layerOf[vertex];
  const int next = layer + stepOf(direction);
  Window window = kClosed;
  for (const Segment& segment : table_.leaving(vertex, direction))
    window = hull(window, around(next, table_.positionOf(segment.near), radius));
  if (!graph_.leaving[direction][vertex].empty()) return window;

  const int position = table_.positionOf(vertex);
  const auto isLink = [&](const Segment& segment) { return table_.positionOf(segment.near) != kNone; };
  const auto left = table_.strip(layer, opposite(direction), {windows_[layer].first, position}).segments;
  const auto right = table_.strip(layer, opposite(direction), {position, windows_[layer].last}).segments;
  const auto before = std::find_if(left.rbegin(), left.rend(), isLink);
  const auto after = std::find_if(right.begin(), right.end(), isLink);
  const int first = before == left.rend() ? 0 : table_.positionOf(before->near);
  const int last = after == right.end() ? table_.wholeLayer(next).last : table_.positionOf(after->near);
  return hull(around(next, first, radius), around(next, last, radius));
}

void SearchWindows::surround(int vertex, LayerRange layers) {
  std::int64_t sum = 0;
  const int count = graph_.degree(vertex);
  for (const Vertical direction : {kDown, kUp}) {
    for (const int link : graph_.leaving[direction][vertex]) sum += radii_[link];
  }
  const int radius = count == 0 ? kWholeLayers : static_cast<int>(sum / count);
  const int own = order_.layerOf[vertex];
  windows_[own] = around(own, table_.positionOf(vertex), radius);
  for (const Vertical direction : {kDown, kUp}) {
    const int layer = own + stepOf(direction);
    if (layers.holds(layer)) windows_[layer] = ahead(vertex, direction, radius);
  }
}

void SearchWindows::follow(int link, LayerRange kept) {
  table_.forEachDummy(link, [&](int layer, int position) {
    if (!kept.holds(layer)) windows_[layer] = around(layer, position, radii_[link]);
  });
}

void SearchWindows::followAll(std::span<const int> links) {
  for (const int link : links) {
    const auto [upper, lower] = graph_.links[link].end;
    std::fill(windows_.begin() + order_.layerOf[upper], windows_.begin() + order_.layerOf[lower], kClosed);
  }
  for (const int link : links)
    table_.forEachDummy(link, [&](int layer, int position) { widen(link, layer, position); });
}

void SearchWindows::widen(int link, int layer, int position) {
  windows_[layer] = hull(windows_[layer], around(layer, position, radii_[link]));
}

}  // namespace sugi::layout::order
