#include "layout/order/reinserter.hpp"

#include <limits>
#include <utility>

#include "layout/order/crossings.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kCallWork = 16;  // for each cost vector, beside its segments
// In the fine scale, for each layer in which a link widens the cluster of just one of its ends.
constexpr int kLingeringPrice = 16;
constexpr int kForbidden = std::numeric_limits<int>::max();
constexpr int kMostSpanWeight = 100;  // keeps sums within an int

}  // namespace

Reinserter::Reinserter(const Graph& graph, Order& order, Radii radii, Cancellation& cancellation,
                       std::span<const double> xs)
    : graph_(graph),
      order_(order),
      cancellation_(cancellation),
      scale_(xs.empty() ? 1 : kFineScale),
      table_(graph, order, scale_),
      windows_(graph, order, table_, std::move(radii)),
      costs_(order.rows.size()) {
  if (!xs.empty()) estimate_.emplace(graph, order, table_, xs);
}

void Reinserter::reinsert(int vertex, bool restless) {
  const LayerRange layers = candidateLayers(vertex);
  const auto forEachLink = [&](auto visit) {
    for (const Vertical direction : {kDown, kUp}) {
      for (const int link : graph_.leaving[direction][vertex]) visit(link, direction);
    }
  };
  forEachLink([&](int link, Vertical) { table_.lift(link); });
  sumCosts(vertex, layers);
  const std::optional<Place> place = betterPlace(vertex, layers, restless);
  if (!place) {
    forEachLink([&](int link, Vertical) { table_.putBack(link); });
    return;
  }
  routes_.clear();
  gaps_.clear();
  forEachLink([&](int link, Vertical direction) {
    const int firstTrace = firstTraces_[routes_.size()];
    routes_.push_back({link, direction, sizeOf(gaps_)});
    int gap = place->gap;
    for (int passed = std::abs(layerOfEnd(link, direction) - place->layer) - 1; passed > 0; --passed)
      gaps_.push_back(gap = origins_[traces_[firstTrace + passed - 1] + gap]);
  });
  lay(vertex, place);
}

void Reinserter::lay(int vertex, std::optional<Place> place) {
  table_.lay(vertex, place, routes_, gaps_);
  if (estimate_) estimate_->follow(vertex, place.has_value(), routes_);
}

// Of equally good gaps, the one nearest to where the vertex is.
std::optional<Place> Reinserter::betterPlace(int vertex, LayerRange layers, bool restless) {
  const Place former{order_.layerOf[vertex], table_.positionOf(vertex)};
  Place best = former;
  int least = kForbidden;
  for (int layer = layers.first; layer <= layers.last; ++layer) {
    addPlaceCosts(vertex, layer);
    int lowest = kForbidden;
    const Window window = windows_[layer];
    for (const int cost : std::span(costs_[layer]).subspan(window.first, window.size()))
      lowest = std::min(lowest, cost);
    if (lowest > least || (lowest == least && layer != former.layer)) continue;
    least = lowest;
    best.layer = layer;
  }
  if (least >= costs_[former.layer][former.gap] && !restless) return std::nullopt;
  const std::span<const int> costs = sized(costs_[best.layer], best.layer);
  const auto [first, last] = windows_[best.layer];
  const int near = std::clamp(
      static_cast<int>(std::int64_t{former.gap} * sizeOf(costs) / (sizeOf(order_.rows[former.layer]) + 1)),
      first, last);
  for (int away = 0;; ++away) {
    if (best.gap = near - away; best.gap >= first && costs[best.gap] == least) return best;
    if (best.gap = near + away; best.gap <= last && costs[best.gap] == least) return best;
  }
}

void Reinserter::rerouteFan(int vertex, Vertical direction, std::int64_t workLimit) {
  longLinks_.clear();
  for (const int link : graph_.leaving[direction][vertex]) {
    if (order_.spanOf(graph_.links[link]) > 1) longLinks_.push_back(link);
  }
  for (int first = 0, end = 1; first < sizeOf(longLinks_) && work() <= workLimit; first = end++) {
    while (end < sizeOf(longLinks_) && shareCosts(longLinks_[first], longLinks_[end], direction)) ++end;
    const auto group = std::span(longLinks_).subspan(first, end - first);
    windows_.followAll(group);
    rerouteGroup(group, direction);
  }
}

void Reinserter::straighten(int link) {
  windows_.followAll({&link, 1});
  for (int layer = layerOfEnd(link, kUp) + 1; layer < layerOfEnd(link, kDown); ++layer)
    windows_.widen(link, layer, estimate_->straightGap(link, layer));
  rerouteGroup({&link, 1}, kDown);
}

// The links share an end. One cost vector goes out from there; each link leaves it one layer early.
void Reinserter::rerouteGroup(std::span<const int> links, Vertical direction) {
  const int vertex = graph_.links[links.front()].end[opposite(direction)];
  const int home = order_.layerOf[vertex];
  const int step = stepOf(direction);
  int longest = 0;
  for (const int link : links) {
    table_.lift(link);
    longest = std::max(longest, order_.spanOf(graph_.links[link]));
  }
  routes_.clear();
  gaps_.clear();
  traces_.clear();
  originCount_ = 0;
  costsFromEnd(links.front(), direction, sized(linkCosts_, home + step).data());
  for (int passed = 1;; ++passed) {
    const int layer = home + passed * step;
    addPenalties(links.front(), layer, sized(linkCosts_, layer));
    if (estimate_ && links.size() == 1)
      estimate_->addStraying(links.front(), layer, windows_[layer], linkCosts_.data());
    for (const int link : links) {
      if (order_.spanOf(graph_.links[link]) == passed + 1) traceRoute(link, direction, passed);
    }
    if (passed + 1 == longest) break;
    propagateCosts(layer, direction);
  }
  lay(vertex, std::nullopt);
}

// The cost vector is in the last layer that the link passes.
void Reinserter::traceRoute(int link, Vertical direction, int passed) {
  const int layer = layerOfEnd(link, direction) - stepOf(direction);
  int* const total = sized(nextLinkCosts_, layer).data();
  costsFromEnd(link, opposite(direction), total);
  const int* const linkCosts = linkCosts_.data();
  const auto [first, last] = windows_[layer];
  int least = kForbidden;
  for (int gap = first; gap <= last; ++gap) least = std::min(least, total[gap] += linkCosts[gap]);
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
LayerRange Reinserter::candidateLayers(int vertex) const {
  const int own = order_.layerOf[vertex];
  if (graph_.layersFixed || graph_.vertices[vertex].keepsLayer) return {own, own};
  LayerRange layers{std::max(own - 1, 0), std::min(own + 1, sizeOf(order_.rows) - 1)};
  for (const int link : graph_.leaving[kUp][vertex])
    layers.first = std::max(layers.first, layerOfEnd(link, kUp) + graph_.links[link].minLength);
  for (const int link : graph_.leaving[kDown][vertex])
    layers.last = std::min(layers.last, layerOfEnd(link, kDown) - graph_.links[link].minLength);
  return {std::min(layers.first, own), std::max(layers.last, own)};
}

int Reinserter::layerOfEnd(int link, Vertical direction) const {
  return order_.layerOf[graph_.links[link].end[direction]];
}

// Links from one port that may enter the same clusters see the same cost vector.
bool Reinserter::shareCosts(int a, int b, Vertical direction) const {
  const Link& first = graph_.links[a];
  const Link& second = graph_.links[b];
  return !first.ordered && !second.ordered &&
         first.port[opposite(direction)] == second.port[opposite(direction)] &&
         graph_.vertices[first.end[direction]].cluster == graph_.vertices[second.end[direction]].cluster;
}

// One value for each gap of the layer.
std::span<int> Reinserter::sized(std::vector<int>& buffer, int layer) const {
  const std::size_t count = order_.rows[layer].size() + 1;
  if (buffer.size() < count) buffer.resize(count + count / 2);
  return {buffer.data(), count};
}

// The cost vector in the first layer that a link reaches when it goes in a direction.
void Reinserter::costsFromEnd(int link, Vertical direction, int* linkCosts) {
  const int vertex = graph_.links[link].end[opposite(direction)];
  const int layer = order_.layerOf[vertex] + stepOf(direction);
  const int position = table_.positionOf(vertex);
  const Strip strip = table_.strip(layer, direction, windows_[layer]);
  propagator_.start(strip, position, position + 1, linkCosts);
  work_ += kCallWork + sizeOf(strip.segments) / 2;
  cancellation_.count(work() - std::exchange(counted_, work()));
  if (!graph_.hasPorts) return;
  const int port = graph_.links[link].port[opposite(direction)];
  const auto [first, last] = strip.window;
  const auto siblings = table_.leaving(vertex, direction);
  for (int at = 0; at < sizeOf(siblings); ++at) {
    const int other = graph_.links[graph_.leaving[direction][vertex][at]].port[opposite(direction)];
    if (other == port) continue;
    const int beyond = std::clamp(table_.positionOf(siblings[at].near) + 1, first, last + 1);
    const int end = other < port ? beyond : last + 1;
    for (int gap = other < port ? first : beyond; gap < end; ++gap) linkCosts[gap] += siblings[at].weight;
    work_ += 1 + strip.window.size() / 8;
  }
}

// Propagates the cost vector on from a layer, and adds a trace of where each gap was reached from.
void Reinserter::propagateCosts(int layer, Vertical direction) {
  const int next = layer + stepOf(direction);
  const Strip back = table_.strip(layer, opposite(direction), windows_[layer]);
  const Strip ahead = table_.strip(next, direction, windows_[next]);
  const int firstOrigin = std::exchange(originCount_, originCount_ + ahead.window.size());
  traces_.push_back(firstOrigin - ahead.window.first);
  if (sizeOf(origins_) < originCount_) origins_.resize(2 * static_cast<std::size_t>(originCount_));
  propagator_.propagate(back, linkCosts_.data(), ahead, sized(nextLinkCosts_, next).data(),
                        &origins_[firstOrigin]);
  linkCosts_.swap(nextLinkCosts_);
  work_ += kCallWork + sizeOf(back.segments) / 2 + 3 * sizeOf(ahead.segments) / 2;
}

void Reinserter::addPenalties(int link, int layer, std::span<int> linkCosts) {
  if (!graph_.constraints.empty()) addFlatEdgePenalties(layer, kNone, scale_, linkCosts);
  if (graph_.links[link].ordered) addOwnConstraintCosts(~link, layer, linkCosts);
  if (graph_.clusters.size() == 0) return;
  int cluster = kNone;
  int penalty = 0;
  const Row& row = order_.rows[layer];
  for (int at = 0; at < sizeOf(row); ++at) {
    if (const int after = graph_.clusterAfter(row[at], cluster); after != cluster) {
      cluster = after;
      penalty = !graph_.mayEnter(graph_.links[link], cluster) ? kTrespassWeight * scale_
                : estimate_                                   ? lingeringPrice(link, cluster, layer)
                                                              : 0;
    }
    linkCosts[at + 1] += penalty;
  }
}

// A link widens the clusters that hold just one of its ends. To come in through the top or bottom is
// therefore no cheaper than to come in through a side.
int Reinserter::lingeringPrice(int link, int cluster, int layer) const {
  int price = 0;
  for (const int home = graph_.homeOf(~link); !graph_.clusters.holds(cluster, home);
       cluster = graph_.clusters.parent(cluster)) {
    const auto [first, last] = graph_.layersOfCluster[cluster];
    const bool comesIn = (layer == first && layerOfEnd(link, kDown) <= last) ||
                         (layer == last && layerOfEnd(link, kUp) >= first);
    price += kLingeringPrice + (comesIn ? kBorderWeight * scale_ : 0);
  }
  return price;
}

// For standing between the ends of an edge within the layer.
void Reinserter::addFlatEdgePenalties(int layer, int except, int factor, std::span<int> linkCosts) {
  for (const int index : graph_.constraintsOfLayer[layer]) {
    const InLayerConstraint& constraint = graph_.constraints[index];
    if (constraint.weight == 0 || constraint.left == except || constraint.right == except) continue;
    const int left = table_.positionOf(constraint.left);
    const int right = table_.positionOf(constraint.right);
    for (int gap = std::min(left, right) + 1; gap <= std::max(left, right); ++gap)
      linkCosts[gap] += constraint.weight * factor;
    work_ += 1 + std::abs(right - left) / 8;
  }
}

void Reinserter::addOwnConstraintCosts(Entry entry, int layer, std::span<int> costs) const {
  const Row& row = order_.rows[layer];
  const auto positionOf = [&](Entry which) {
    return isVertex(which) ? table_.positionOf(which)
                           : static_cast<int>(std::find(row.begin(), row.end(), which) - row.begin());
  };
  for (const int index : graph_.constraintsOfLayer[layer]) {
    const InLayerConstraint& constraint = graph_.constraints[index];
    if (constraint.left != entry && constraint.right != entry) continue;
    const int own = positionOf(entry);
    const int other = positionOf(constraint.left == entry ? constraint.right : constraint.left);
    for (int gap = 0; gap < sizeOf(costs); ++gap) {
      const int between = gap <= other ? other - gap - (gap <= own && own < other ? 1 : 0)
                                       : gap - other - 1 - (other < own && own < gap ? 1 : 0);
      costs[gap] += scale_ * constraint.weight * kEdgeWeight * between;
      if (constraint.ordered && (gap <= other) != (constraint.left == entry))
        costs[gap] += scale_ * kBrokenConstraintCost;
    }
  }
}

// What a propagated cost vector lacks between a layer and the one below.
int Reinserter::weightBetweenWindows(int layer) {
  const int upper = windows_[layer].first;
  const int lower = windows_[layer + 1].first;
  if (upper == 0 && lower == 0) return 0;
  const Strip belowRight = table_.strip(layer + 1, kDown, {lower, table_.wholeLayer(layer + 1).last});
  const Strip aboveRight = table_.strip(layer, kUp, {upper, table_.wholeLayer(layer).last});
  work_ += (sizeOf(belowRight.segments) + sizeOf(aboveRight.segments)) / 4;
  return weightBefore(belowRight, upper) + weightBefore(aboveRight, lower);
}

// With what all gaps of a layer share: the length of the links, and what their cost vectors lack.
void Reinserter::startCosts(int vertex, LayerRange layers) {
  int downwardSpanWeight = 0;
  int downwardWeight = 0;
  for (const Vertical direction : {kDown, kUp}) {
    for (const int link : graph_.leaving[direction][vertex]) {
      downwardSpanWeight += stepOf(direction) * std::min(graph_.links[link].spanWeight, kMostSpanWeight);
      downwardWeight += stepOf(direction) * graph_.links[link].weight;
    }
  }
  for (int layer = layers.first, shared = 0;; ++layer) {
    const Window window = windows_[layer];
    std::fill_n(sized(costs_[layer], layer).begin() + window.first, window.size(), shared);
    if (layer == layers.last) return;
    shared -= scale_ * kSpanCost * downwardSpanWeight;
    if (downwardWeight != 0) shared -= downwardWeight * weightBetweenWindows(layer);
  }
}

// From the link's other end, going in a direction.
void Reinserter::addCostsOf(int link, Vertical direction, LayerRange layers) {
  const int weight = graph_.links[link].weight;
  const int lastLayer = direction == kDown ? layers.last : layers.first;
  int layer = layerOfEnd(link, opposite(direction)) + stepOf(direction);
  windows_.follow(link, layers);
  costsFromEnd(link, direction, sized(linkCosts_, layer).data());
  for (;; layer += stepOf(direction)) {
    if (layers.holds(layer)) {
      int* const costs = costs_[layer].data();
      const int* const linkCosts = linkCosts_.data();
      const auto [first, last] = windows_[layer];
      for (int gap = first; gap <= last; ++gap) costs[gap] += weight * linkCosts[gap];
    }
    if (layer == lastLayer) return;
    addPenalties(link, layer, sized(linkCosts_, layer));
    propagateCosts(layer, direction);
  }
}

// The cost of each gap in the candidate layers is the sum of one cost vector from each neighbour.
void Reinserter::sumCosts(int vertex, LayerRange layers) {
  windows_.surround(vertex, layers);
  startCosts(vertex, layers);
  traces_.clear();
  firstTraces_.clear();
  originCount_ = 0;
  for (const Vertical direction : {kUp, kDown}) {
    for (const int link : graph_.leaving[opposite(direction)][vertex]) {
      firstTraces_.push_back(sizeOf(traces_));
      addCostsOf(link, direction, layers);
    }
  }
}

void Reinserter::addPlaceCosts(int vertex, int layer) {
  const std::span<int> costs = sized(costs_[layer], layer);
  work_ += windows_[layer].size() / 4;
  if (estimate_) estimate_->addLengths(vertex, layer, windows_[layer], costs.data());
  if (estimate_ && asWritten_) estimate_->addInversions(vertex, layer, windows_[layer], costs.data());
  if (!graph_.constraints.empty()) {
    addFlatEdgePenalties(layer, vertex, kEdgeWeight * scale_, costs);
    if (layer == order_.layerOf[vertex]) addOwnConstraintCosts(vertex, layer, costs);
  }
  if (graph_.clusters.size() == 0) return;
  const Row& row = order_.rows[layer];
  for (int gap = 0, cluster = kNone; gap < sizeOf(costs); ++gap) {
    if (cluster != graph_.vertices[vertex].cluster) costs[gap] = kForbidden;
    if (gap < sizeOf(row)) cluster = graph_.clusterAfter(row[gap], cluster);
  }
}

}  // namespace sugi::layout::order
