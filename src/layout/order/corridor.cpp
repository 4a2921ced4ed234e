#include "layout/order/corridor.hpp"

#include <utility>

namespace sugi::layout::order {
namespace {

constexpr int kLeastReach = 12;
constexpr double kReachPerCrossing = 0.9;

constexpr Window kClosed{kWholeLayers, 0};

Window hull(Window a, Window b) { return {std::min(a.first, b.first), std::max(a.last, b.last)}; }

// Walls and pairs have tolls that only a pass over the whole layer finds.
bool needsWholeLayers(const Graph& graph) { return graph.clusters.size() > 0 || !graph.pairs.empty(); }

}  // namespace

Reaches evenReaches(const Graph& graph, int reach) {
  Reaches reaches(graph.links.size(), needsWholeLayers(graph) ? kWholeLayers : reach);
  return reaches;
}

Reaches reachesBy(const Graph& graph, const Crossings& crossings) {
  Reaches reaches = evenReaches(graph, kWholeLayers);
  if (needsWholeLayers(graph)) return reaches;
  for (int link = 0; link < sizeOf(reaches); ++link) {
    const double crossed =
        static_cast<double>(crossings.ofLink[link]) / (kEdgeWeight * graph.links[link].weight);
    reaches[link] =
        static_cast<int>(std::min<double>(kLeastReach + kReachPerCrossing * crossed, kWholeLayers));
  }
  return reaches;
}

Corridor::Corridor(const Graph& graph, const Order& order, const Weave& weave, Reaches reaches)
    : graph_(graph),
      order_(order),
      weave_(weave),
      reaches_(std::move(reaches)),
      windows_(order.rows.size()) {}

Window Corridor::around(int layer, int position, int reach) const {
  return {std::max(position - reach, 0), std::min(position + 1 + reach, weave_.wholeLayer(layer).last)};
}

// Where the vertex's links pass the next layer. If it has none, between the nearest links in its own window.
Window Corridor::ahead(int vertex, int direction, int reach) const {
  const int layer = order_.layerOf[vertex];
  const int next = layer + stepOf(direction);
  Window window = kClosed;
  for (const Segment& segment : weave_.leaving(vertex, direction))
    window = hull(window, around(next, weave_.positionOf(segment.near), reach));
  if (!graph_.leaving[direction][vertex].empty()) return window;

  const int position = weave_.positionOf(vertex);
  const auto isLink = [&](const Segment& segment) { return weave_.positionOf(segment.near) != kNone; };
  const auto left = weave_.strip(layer, 1 - direction, {windows_[layer].first, position}).segments;
  const auto right = weave_.strip(layer, 1 - direction, {position, windows_[layer].last}).segments;
  const auto before = std::find_if(left.rbegin(), left.rend(), isLink);
  const auto after = std::find_if(right.begin(), right.end(), isLink);
  const int first = before == left.rend() ? 0 : weave_.positionOf(before->near);
  const int last = after == right.end() ? weave_.wholeLayer(next).last : weave_.positionOf(after->near);
  return hull(around(next, first, reach), around(next, last, reach));
}

void Corridor::surround(int vertex, Layers layers) {
  std::int64_t sum = 0;
  const int count = graph_.degree(vertex);
  for (const int direction : {kDown, kUp}) {
    for (const int link : graph_.leaving[direction][vertex]) sum += reaches_[link];
  }
  const int reach = count == 0 ? kWholeLayers : static_cast<int>(sum / count);
  const int own = order_.layerOf[vertex];
  windows_[own] = around(own, weave_.positionOf(vertex), reach);
  for (const int direction : {kDown, kUp}) {
    const int layer = own + stepOf(direction);
    if (layers.holds(layer)) windows_[layer] = ahead(vertex, direction, reach);
  }
}

void Corridor::follow(int link, Layers kept) {
  weave_.forEachPassage(link, [&](int layer, int position) {
    if (!kept.holds(layer)) windows_[layer] = around(layer, position, reaches_[link]);
  });
}

void Corridor::followAll(std::span<const int> links) {
  for (const int link : links) {
    const auto [lower, upper] = graph_.links[link].end;
    std::fill(windows_.begin() + order_.layerOf[upper], windows_.begin() + order_.layerOf[lower], kClosed);
  }
  for (const int link : links)
    weave_.forEachPassage(link, [&](int layer, int position) { widen(link, layer, position); });
}

void Corridor::widen(int link, int layer, int position) {
  windows_[layer] = hull(windows_[layer], around(layer, position, reaches_[link]));
}

}  // namespace sugi::layout::order
