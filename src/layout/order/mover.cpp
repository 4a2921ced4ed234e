#include "layout/order/mover.hpp"

#include <limits>

#include "layout/order/crossings.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kLayerReach = 2;  // layers that a vertex may move at a time
constexpr int kForbidden = std::numeric_limits<int>::max();
constexpr int kHeaviestPull = 100;  // keeps sums within an int

}  // namespace

Mover::Mover(const Graph& graph, Order& order, int scale)
    : graph_(graph),
      order_(order),
      weave_(graph, order, scale),
      scale_(scale),
      fields_(order.rows.size()),
      origins_(order.rows.size()),
      costs_(order.rows.size()),
      chosen_(graph.links.size(), false) {}

void Mover::reinsert(int vertex, bool restless) {
  const Layers layers = candidateLayers(vertex);
  const Place former{order_.layerOf[vertex], weave_.positionOf(vertex)};
  for (const int direction : {kDown, kUp}) weave_.lift(vertex, direction, nullptr);
  sumFields(vertex, layers);

  Place best = former;
  int least = kForbidden;
  for (int layer = layers.first; layer <= layers.last; ++layer) {
    addPlaceCosts(vertex, layer);
    const std::span<const int> costs = sized(costs_[layer], layer);
    int lowest = kForbidden;
    for (const int cost : costs) lowest = std::min(lowest, cost);
    if (lowest > least || (lowest == least && (layer == former.layer) == restless)) continue;
    least = lowest;
    best.layer = layer;
  }
  if (!restless && least >= costs_[former.layer][former.gap]) {
    weave_.putBack();
    return;
  }
  // Of equal gaps, the one nearest to where the vertex was.
  const std::span<const int> costs = sized(costs_[best.layer], best.layer);
  const int near =
      static_cast<int>(std::int64_t{former.gap} * sizeOf(costs) / (sizeOf(order_.rows[former.layer]) + 1));
  for (int away = 0;; ++away) {
    if (best.gap = near - away; best.gap >= 0 && costs[best.gap] == least) break;
    if (best.gap = near + away; best.gap < sizeOf(costs) && costs[best.gap] == least) break;
  }

  routes_.clear();
  gaps_.clear();
  for (const int direction : {kDown, kUp}) {
    const auto links = graph_.leaving[direction][vertex];
    longLinks_.assign(links.begin(), links.end());
    for (int first = 0, end = 0; first < sizeOf(longLinks_); first = end) {
      end = endOfGroup(first, direction);
      findRoutes(std::span(longLinks_).subspan(first, end - first), direction, best);
    }
  }
  weave_.lay(vertex, best, routes_, gaps_);
}

void Mover::rerouteFan(int vertex, int direction) {
  gatherLongLinks(vertex, direction);
  for (int first = 0, end = 0; first < sizeOf(longLinks_); first = end) {
    end = endOfGroup(first, direction);
    rerouteGroup(std::span(longLinks_).subspan(first, end - first), direction);
  }
}

std::span<const int> Mover::reroute(int link, const Toll& toll) {
  toll_ = &toll;
  rerouteGroup({&link, 1}, kDown);
  toll_ = nullptr;
  return gaps_;
}

void Mover::rerouteGroup(std::span<const int> links, int direction) {
  const int vertex = graph_.links[links.front()].end[1 - direction];
  for (const int link : links) chosen_[link] = true;
  weave_.lift(vertex, direction, &chosen_);
  for (const int link : links) chosen_[link] = false;
  routes_.clear();
  gaps_.clear();
  findRoutes(links, direction, std::nullopt);
  weave_.lay(vertex, std::nullopt, routes_, gaps_);
}

Mover::Layers Mover::candidateLayers(int vertex) const {
  const int own = order_.layerOf[vertex];
  if (graph_.layersFixed || graph_.vertices[vertex].keepsLayer) return {own, own};
  Layers layers{std::max(own - kLayerReach, 0), std::min(own + kLayerReach, sizeOf(order_.rows) - 1)};
  for (const int link : graph_.leaving[kUp][vertex]) {
    layers.first = std::max(layers.first, layerOfEnd(link, kUp) + graph_.links[link].minLength);
  }
  for (const int link : graph_.leaving[kDown][vertex]) {
    layers.last = std::min(layers.last, layerOfEnd(link, kDown) - graph_.links[link].minLength);
  }
  return {std::min(layers.first, own), std::max(layers.last, own)};
}

int Mover::layerOfEnd(int link, int direction) const {
  return order_.layerOf[graph_.links[link].end[direction]];
}

// Links from one port that may enter the same clusters see the same field.
bool Mover::shareField(int a, int b, int direction) const {
  const Link& first = graph_.links[a];
  const Link& second = graph_.links[b];
  return first.port[1 - direction] == second.port[1 - direction] &&
         graph_.vertices[first.end[direction]].cluster == graph_.vertices[second.end[direction]].cluster;
}

int Mover::endOfGroup(int first, int direction) const {
  int end = first + 1;
  while (end < sizeOf(longLinks_) && shareField(longLinks_[first], longLinks_[end], direction)) ++end;
  return end;
}

void Mover::gatherLongLinks(int vertex, int direction) {
  longLinks_.clear();
  for (const int link : graph_.leaving[direction][vertex]) {
    if (order_.spanOf(graph_.links[link]) > 1 && !graph_.links[link].pinned) longLinks_.push_back(link);
  }
}

// One value for each gap of the layer.
std::span<int> Mover::sized(std::vector<int>& buffer, int layer) const {
  const std::size_t count = order_.rows[layer].size() + 1;
  if (buffer.size() < count) buffer.resize(count + count / 2);
  return {buffer.data(), count};
}

// The field in the first layer that a link reaches when it goes in a direction.
void Mover::fieldFromEnd(int link, int direction, int* field) {
  const int vertex = graph_.links[link].end[1 - direction];
  const int layer = order_.layerOf[vertex];
  const int position = weave_.positionOf(vertex);
  const Segments segments = weave_.arriving(layer + stepOf(direction), direction);
  fieldFromPoint(segments, weave_.weights(layer, 1 - direction), position, position + 1, field);
  work_ += sizeOf(segments) / 2;
  if (!graph_.hasPorts) return;
  const int port = graph_.links[link].port[1 - direction];
  const int gapCount = sizeOf(order_.rows[layer + stepOf(direction)]) + 1;
  for (const Segment& sibling : weave_.leaving(vertex, direction)) {
    const int other = graph_.links[sibling.link].port[1 - direction];
    if (other == port) continue;
    const int end = other < port ? sibling.near + 1 : gapCount;
    for (int gap = other < port ? 0 : sibling.near + 1; gap < end; ++gap) field[gap] += sibling.weight;
    work_ += gapCount / 8;
  }
}

// From a layer that the link passes to the next.
void Mover::carryField(int link, int layer, int direction, bool traced) {
  const int next = layer + stepOf(direction);
  addTolls(link, layer, sized(fields_[layer], layer));
  const Segments segments = weave_.arriving(next, direction);
  carrier_.carry(fields_[layer].data(), weave_.weights(layer, 1 - direction), segments,
                 sized(fields_[next], next).data(), traced ? sized(origins_[next], next).data() : nullptr);
  work_ += sizeOf(segments) * 2;
}

void Mover::addTolls(int link, int layer, std::span<int> field) {
  if (toll_ != nullptr) (*toll_)(layer, field);
  if (!graph_.pairs.empty()) addPairTolls(layer, kNone, scale_, field);
  if (graph_.clusters.size() == 0) return;
  int cluster = kNone;
  int toll = 0;
  const Row& row = order_.rows[layer];
  for (int at = 0; at < sizeOf(row); ++at) {
    if (const int after = graph_.clusterAfter(row[at], cluster); after != cluster) {
      cluster = after;
      toll = graph_.mayEnter(graph_.links[link], cluster) ? 0 : kTrespassWeight * scale_;
    }
    field[at + 1] += toll;
  }
}

// For standing between the ends of an edge within the layer.
void Mover::addPairTolls(int layer, int except, int factor, std::span<int> field) {
  for (const int index : graph_.pairsOfLayer[layer]) {
    const Pair& pair = graph_.pairs[index];
    if (pair.weight == 0 || pair.left == except || pair.right == except) continue;
    const int left = weave_.positionOf(pair.left);
    const int right = weave_.positionOf(pair.right);
    for (int gap = std::min(left, right) + 1; gap <= std::max(left, right); ++gap)
      field[gap] += pair.weight * factor;
    work_ += 1 + std::abs(right - left) / 8;
  }
}

void Mover::addOwnPairCosts(int vertex, std::span<int> costs) const {
  const int layer = order_.layerOf[vertex];
  const Row& row = order_.rows[layer];
  const int own = weave_.positionOf(vertex);
  for (const int index : graph_.pairsOfLayer[layer]) {
    const Pair& pair = graph_.pairs[index];
    if (pair.left != vertex && pair.right != vertex) continue;
    const Entry partner = pair.left == vertex ? pair.right : pair.left;
    const int other = static_cast<int>(std::find(row.begin(), row.end(), partner) - row.begin());
    for (int gap = 0; gap < sizeOf(costs); ++gap) {
      const int between = gap <= other ? other - gap - (gap <= own && own < other ? 1 : 0)
                                       : gap - other - 1 - (other < own && own < gap ? 1 : 0);
      costs[gap] += pair.weight * kEdgeWeight * between;
      if (pair.ordered && (gap <= other) != (pair.left == vertex)) costs[gap] += kBrokenPairCost;
    }
  }
}

// The cost of each gap in the candidate layers is the sum of one field from each neighbour.
void Mover::sumFields(int vertex, Layers layers) {
  int downwardPull = 0;
  for (const int direction : {kDown, kUp}) {
    for (const int link : graph_.leaving[direction][vertex]) {
      downwardPull += stepOf(direction) * std::min(graph_.links[link].pull, kHeaviestPull);
    }
  }
  for (int layer = layers.first; layer <= layers.last; ++layer) {
    const std::span<int> costs = sized(costs_[layer], layer);
    std::fill(costs.begin(), costs.end(), kSpanCost * downwardPull * (order_.layerOf[vertex] - layer));
  }
  for (const int direction : {kDown, kUp}) {
    const int last = direction == kDown ? layers.last : layers.first;
    for (const int link : graph_.leaving[1 - direction][vertex]) {
      const int weight = graph_.links[link].weight;
      int layer = layerOfEnd(link, 1 - direction) + stepOf(direction);
      fieldFromEnd(link, direction, sized(fields_[layer], layer).data());
      for (;; layer += stepOf(direction)) {
        if (layer >= layers.first && layer <= layers.last) {
          const int* const field = fields_[layer].data();
          int* const costs = costs_[layer].data();
          for (int gap = 0, end = sizeOf(order_.rows[layer]); gap <= end; ++gap)
            costs[gap] += weight * field[gap];
        }
        if (layer == last) break;
        carryField(link, layer, direction, false);
      }
    }
  }
}

void Mover::addPlaceCosts(int vertex, int layer) {
  const std::span<int> costs = sized(costs_[layer], layer);
  work_ += sizeOf(costs) / 4;
  if (!graph_.pairs.empty()) {
    addPairTolls(layer, vertex, kEdgeWeight, costs);
    if (layer == order_.layerOf[vertex]) addOwnPairCosts(vertex, costs);
  }
  if (graph_.clusters.size() == 0) return;
  const Row& row = order_.rows[layer];
  for (int gap = 0, cluster = kNone; gap < sizeOf(costs); ++gap) {
    if (cluster != graph_.vertices[vertex].cluster) costs[gap] = kForbidden;
    if (gap < sizeOf(row)) cluster = graph_.clusterAfter(row[gap], cluster);
  }
}

// The links share an end, which stands at `from` if that is given.
void Mover::findRoutes(std::span<const int> links, int direction, std::optional<Place> from) {
  const int step = stepOf(direction);
  const int home = from ? from->layer : layerOfEnd(links.front(), 1 - direction);
  int longest = 0;
  for (const int link : links) longest = std::max(longest, (layerOfEnd(link, direction) - home) * step);
  if (longest > 1) {
    int* const first = sized(fields_[home + step], home + step).data();
    if (from) {
      fieldFromPoint(weave_.arriving(home + step, direction), weave_.weights(home, 1 - direction), from->gap,
                     from->gap, first);
    } else {
      fieldFromEnd(links.front(), direction, first);
    }
    for (int passed = 1; passed < longest - 1; ++passed)
      carryField(links.front(), home + passed * step, direction, true);
    const int last = home + (longest - 1) * step;
    addTolls(links.front(), last, sized(fields_[last], last));
  }
  for (const int link : links) {
    routes_.push_back({link, direction, sizeOf(gaps_)});
    int layer = layerOfEnd(link, direction) - step;
    const int passed = (layer - home) * step;
    if (passed == 0) continue;
    const std::span<int> total = sized(lastStep_, layer);
    fieldFromEnd(link, 1 - direction, total.data());
    const int* const field = fields_[layer].data();
    int least = kForbidden;
    for (int gap = 0; gap < sizeOf(total); ++gap) least = std::min(least, total[gap] += field[gap]);
    int gap = sizeOf(total) - 1;
    while (total[gap] != least) --gap;
    gaps_.resize(gaps_.size() + passed);
    for (int back = 1; back <= passed; ++back, layer -= step) {
      gaps_[gaps_.size() - back] = gap;
      if (back < passed) gap = origins_[layer][gap];
    }
  }
}

}  // namespace sugi::layout::order
