#include "layout/order/mover.hpp"

#include <limits>
#include <utility>

#include "layout/order/crossings.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kCallWork = 16;  // for each field, beside its segments

constexpr int kForbidden = std::numeric_limits<int>::max();
constexpr int kHeaviestPull = 100;  // keeps sums within an int

}  // namespace

Mover::Mover(const Graph& graph, Order& order, Reaches reaches, std::span<const double> xs)
    : graph_(graph),
      order_(order),
      scale_(xs.empty() ? 1 : kSketchScale),
      weave_(graph, order, scale_),
      corridor_(graph, order, weave_, std::move(reaches)),
      costs_(order.rows.size()) {
  if (!xs.empty()) sketch_.emplace(graph, order, weave_, xs);
}

void Mover::reinsert(int vertex, bool restless) {
  const Layers layers = candidateLayers(vertex);
  const auto forEachLink = [&](auto visit) {
    for (const int direction : {kDown, kUp}) {
      for (const int link : graph_.leaving[direction][vertex]) visit(link, direction);
    }
  };
  forEachLink([&](int link, int /*direction*/) { weave_.lift(link); });
  sumFields(vertex, layers);
  const std::optional<Place> place = betterPlace(vertex, layers, restless);
  if (!place) {
    forEachLink([&](int link, int /*direction*/) { weave_.putBack(link); });
    return;
  }
  routes_.clear();
  gaps_.clear();
  forEachLink([&](int link, int direction) {
    const int firstTrace = firstTraces_[routes_.size()];
    routes_.push_back({link, direction, sizeOf(gaps_)});
    int gap = place->gap;
    for (int passed = std::abs(layerOfEnd(link, direction) - place->layer) - 1; passed > 0; --passed) {
      gaps_.push_back(gap = origins_[traces_[firstTrace + passed - 1] + gap]);
    }
  });
  lay(vertex, place);
}

void Mover::lay(int vertex, std::optional<Place> place) {
  weave_.lay(vertex, place, routes_, gaps_);
  if (sketch_) sketch_->follow(vertex, place.has_value(), routes_);
}

// Of equally good gaps, the one nearest to where the vertex is.
std::optional<Place> Mover::betterPlace(int vertex, Layers layers, bool restless) {
  const Place former{order_.layerOf[vertex], weave_.positionOf(vertex)};
  Place best = former;
  int least = kForbidden;
  for (int layer = layers.first; layer <= layers.last; ++layer) {
    addPlaceCosts(vertex, layer);
    int lowest = kForbidden;
    const Window window = corridor_[layer];
    for (const int cost : std::span(costs_[layer]).subspan(window.first, window.size()))
      lowest = std::min(lowest, cost);
    if (lowest > least || (lowest == least && layer != former.layer)) continue;
    least = lowest;
    best.layer = layer;
  }
  if (least >= costs_[former.layer][former.gap] && !restless) return std::nullopt;
  const std::span<const int> costs = sized(costs_[best.layer], best.layer);
  const auto [first, last] = corridor_[best.layer];
  const int near = std::clamp(
      static_cast<int>(std::int64_t{former.gap} * sizeOf(costs) / (sizeOf(order_.rows[former.layer]) + 1)),
      first, last);
  for (int away = 0;; ++away) {
    if (best.gap = near - away; best.gap >= first && costs[best.gap] == least) return best;
    if (best.gap = near + away; best.gap <= last && costs[best.gap] == least) return best;
  }
}

void Mover::rerouteFan(int vertex, int direction) {
  gatherLongLinks(vertex, direction);
  for (int first = 0, end = 0; first < sizeOf(longLinks_); first = end) {
    end = endOfGroup(first, direction);
    const auto group = std::span(longLinks_).subspan(first, end - first);
    corridor_.followAll(group);
    rerouteGroup(group, direction);
  }
}

void Mover::straighten(int link) {
  corridor_.followAll({&link, 1});
  for (int layer = layerOfEnd(link, kUp) + 1; layer < layerOfEnd(link, kDown); ++layer)
    corridor_.widen(link, layer, sketch_->straightGap(link, layer));
  rerouteGroup({&link, 1}, kDown);
}

// The links share an end. One field goes out from there; each link leaves it in the layer before its other
// end.
void Mover::rerouteGroup(std::span<const int> links, int direction) {
  const int vertex = graph_.links[links.front()].end[1 - direction];
  const int home = order_.layerOf[vertex];
  const int step = stepOf(direction);
  int longest = 0;
  for (const int link : links) {
    weave_.lift(link);
    longest = std::max(longest, order_.spanOf(graph_.links[link]));
  }
  routes_.clear();
  gaps_.clear();
  traces_.clear();
  originCount_ = 0;
  fieldFromEnd(links.front(), direction, sized(field_, home + step).data());
  for (int passed = 1;; ++passed) {
    const int layer = home + passed * step;
    addTolls(links.front(), layer, sized(field_, layer));
    if (sketch_ && links.size() == 1)
      sketch_->addStraying(links.front(), layer, corridor_[layer], field_.data());
    for (const int link : links) {
      if (order_.spanOf(graph_.links[link]) == passed + 1) traceRoute(link, direction, passed);
    }
    if (passed + 1 == longest) break;
    carryField(layer, direction);
  }
  lay(vertex, std::nullopt);
}

// The field is in the last layer that the link passes.
void Mover::traceRoute(int link, int direction, int passed) {
  const int layer = layerOfEnd(link, direction) - stepOf(direction);
  int* const total = sized(nextField_, layer).data();
  fieldFromEnd(link, 1 - direction, total);
  const int* const field = field_.data();
  const auto [first, last] = corridor_[layer];
  int least = kForbidden;
  for (int gap = first; gap <= last; ++gap) least = std::min(least, total[gap] += field[gap]);
  int gap = last;
  while (total[gap] != least) --gap;
  routes_.push_back({link, direction, sizeOf(gaps_)});
  gaps_.resize(gaps_.size() + passed);
  for (int at = passed - 1; at >= 0; --at) {
    gaps_[routes_.back().firstGap + at] = gap;
    if (at > 0) gap = origins_[traces_[at - 1] + gap];
  }
}

// A vertex moves by one layer at a time.
Layers Mover::candidateLayers(int vertex) const {
  const int own = order_.layerOf[vertex];
  if (graph_.layersFixed || graph_.vertices[vertex].keepsLayer) return {own, own};
  Layers layers{std::max(own - 1, 0), std::min(own + 1, sizeOf(order_.rows) - 1)};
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
  return !first.ordered && !second.ordered && first.port[1 - direction] == second.port[1 - direction] &&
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
    if (order_.spanOf(graph_.links[link]) > 1) longLinks_.push_back(link);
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
  const int layer = order_.layerOf[vertex] + stepOf(direction);
  const int position = weave_.positionOf(vertex);
  const Strip strip = weave_.strip(layer, direction, corridor_[layer]);
  fieldFromPoint(strip, position, position + 1, field);
  work_ += kCallWork + sizeOf(strip.segments) / 2;
  if (!graph_.hasPorts) return;
  const int port = graph_.links[link].port[1 - direction];
  const auto [first, last] = strip.window;
  const auto siblings = weave_.leaving(vertex, direction);
  for (int at = 0; at < sizeOf(siblings); ++at) {
    const int other = graph_.links[graph_.leaving[direction][vertex][at]].port[1 - direction];
    if (other == port) continue;
    const int beyond = std::clamp(weave_.positionOf(siblings[at].near) + 1, first, last + 1);
    const int end = other < port ? beyond : last + 1;
    for (int gap = other < port ? first : beyond; gap < end; ++gap) field[gap] += siblings[at].weight;
    work_ += 1 + strip.window.size() / 8;
  }
}

// Carries the field on from a layer, and adds a trace of where each gap was reached from.
void Mover::carryField(int layer, int direction) {
  const int next = layer + stepOf(direction);
  const Strip back = weave_.strip(layer, 1 - direction, corridor_[layer]);
  const Strip ahead = weave_.strip(next, direction, corridor_[next]);
  const int firstOrigin = std::exchange(originCount_, originCount_ + ahead.window.size());
  traces_.push_back(firstOrigin - ahead.window.first);
  if (sizeOf(origins_) < originCount_) origins_.resize(2 * static_cast<std::size_t>(originCount_));
  carrier_.carry(back, field_.data(), ahead, sized(nextField_, next).data(), &origins_[firstOrigin]);
  field_.swap(nextField_);
  work_ += kCallWork + sizeOf(back.segments) / 2 + 3 * sizeOf(ahead.segments) / 2;
}

void Mover::addTolls(int link, int layer, std::span<int> field) {
  if (!graph_.pairs.empty()) addPairTolls(layer, kNone, scale_, field);
  if (graph_.links[link].ordered) addOwnPairCosts(~link, layer, field);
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

void Mover::addOwnPairCosts(Entry entry, int layer, std::span<int> costs) const {
  const Row& row = order_.rows[layer];
  const auto positionOf = [&](Entry which) {
    return isVertex(which) ? weave_.positionOf(which)
                           : static_cast<int>(std::find(row.begin(), row.end(), which) - row.begin());
  };
  for (const int index : graph_.pairsOfLayer[layer]) {
    const Pair& pair = graph_.pairs[index];
    if (pair.left != entry && pair.right != entry) continue;
    const int own = positionOf(entry);
    const int other = positionOf(pair.left == entry ? pair.right : pair.left);
    for (int gap = 0; gap < sizeOf(costs); ++gap) {
      const int between = gap <= other ? other - gap - (gap <= own && own < other ? 1 : 0)
                                       : gap - other - 1 - (other < own && own < gap ? 1 : 0);
      costs[gap] += scale_ * pair.weight * kEdgeWeight * between;
      if (pair.ordered && (gap <= other) != (pair.left == entry)) costs[gap] += scale_ * kBrokenPairCost;
    }
  }
}

// What a carried field lacks between a layer and the one below.
int Mover::weightBetweenWindows(int layer) {
  const int upper = corridor_[layer].first;
  const int lower = corridor_[layer + 1].first;
  if (upper == 0 && lower == 0) return 0;
  const Strip belowRight = weave_.strip(layer + 1, kDown, {lower, weave_.wholeLayer(layer + 1).last});
  const Strip aboveRight = weave_.strip(layer, kUp, {upper, weave_.wholeLayer(layer).last});
  work_ += (sizeOf(belowRight.segments) + sizeOf(aboveRight.segments)) / 4;
  return weightBefore(belowRight, upper) + weightBefore(aboveRight, lower);
}

// With what all gaps of a layer share: the length of the links, and what their fields lack.
void Mover::startCosts(int vertex, Layers layers) {
  int downwardPull = 0;
  int downwardWeight = 0;
  for (const int direction : {kDown, kUp}) {
    for (const int link : graph_.leaving[direction][vertex]) {
      downwardPull += stepOf(direction) * std::min(graph_.links[link].pull, kHeaviestPull);
      downwardWeight += stepOf(direction) * graph_.links[link].weight;
    }
  }
  for (int layer = layers.first, shared = 0;; ++layer) {
    const Window window = corridor_[layer];
    std::fill_n(sized(costs_[layer], layer).begin() + window.first, window.size(), shared);
    if (layer == layers.last) return;
    shared -= scale_ * kSpanCost * downwardPull;
    if (downwardWeight != 0) shared -= downwardWeight * weightBetweenWindows(layer);
  }
}

// From the link's other end, going in a direction.
void Mover::addFieldOf(int link, int direction, Layers layers) {
  const int weight = graph_.links[link].weight;
  const int lastLayer = direction == kDown ? layers.last : layers.first;
  int layer = layerOfEnd(link, 1 - direction) + stepOf(direction);
  corridor_.follow(link, layers);
  fieldFromEnd(link, direction, sized(field_, layer).data());
  for (;; layer += stepOf(direction)) {
    if (layers.holds(layer)) {
      int* const costs = costs_[layer].data();
      const int* const field = field_.data();
      const auto [first, last] = corridor_[layer];
      for (int gap = first; gap <= last; ++gap) costs[gap] += weight * field[gap];
    }
    if (layer == lastLayer) return;
    addTolls(link, layer, sized(field_, layer));
    carryField(layer, direction);
  }
}

// The cost of each gap in the candidate layers is the sum of one field from each neighbour.
void Mover::sumFields(int vertex, Layers layers) {
  corridor_.surround(vertex, layers);
  startCosts(vertex, layers);
  traces_.clear();
  firstTraces_.clear();
  originCount_ = 0;
  for (const int direction : {kUp, kDown}) {
    for (const int link : graph_.leaving[1 - direction][vertex]) {
      firstTraces_.push_back(sizeOf(traces_));
      addFieldOf(link, direction, layers);
    }
  }
}

void Mover::addPlaceCosts(int vertex, int layer) {
  const std::span<int> costs = sized(costs_[layer], layer);
  work_ += corridor_[layer].size() / 4;
  if (sketch_) sketch_->addLengths(vertex, layer, corridor_[layer], costs.data());
  if (!graph_.pairs.empty()) {
    addPairTolls(layer, vertex, kEdgeWeight * scale_, costs);
    if (layer == order_.layerOf[vertex]) addOwnPairCosts(vertex, layer, costs);
  }
  if (graph_.clusters.size() == 0) return;
  const Row& row = order_.rows[layer];
  for (int gap = 0, cluster = kNone; gap < sizeOf(costs); ++gap) {
    if (cluster != graph_.vertices[vertex].cluster) costs[gap] = kForbidden;
    if (gap < sizeOf(row)) cluster = graph_.clusterAfter(row[gap], cluster);
  }
}

}  // namespace sugi::layout::order
