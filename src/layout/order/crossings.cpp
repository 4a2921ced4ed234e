#include "layout/order/crossings.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kLinksForAThread = 10'000;
constexpr int kMostShares = 4;

// Calls visit with each run of links that leave one point of a row in a direction, from left to right.
template <class Visit>
void forEachPoint(const Graph& graph, const Row& row, Vertical direction, Visit visit) {
  for (const Entry entry : row) {
    if (!isVertex(entry)) {
      const int link = ~entry;
      visit(std::span<const int>(&link, 1));
      continue;
    }
    std::span<const int> rest = graph.leaving[direction][entry];
    while (!rest.empty()) {
      std::size_t run = graph.hasPorts ? 1 : rest.size();
      const int port = graph.links[rest.front()].port[opposite(direction)];
      while (run < rest.size() && graph.links[rest[run]].port[opposite(direction)] == port) ++run;
      visit(rest.first(run));
      rest = rest.subspan(run);
    }
  }
}

class StripCounter {
 public:
  StripCounter(const Graph& graph, Crossings& crossings)
      : graph_(graph), crossings_(crossings), pointOf_(graph.links.size()) {
    for (std::vector<int>* array : {&weightBefore_, &tree_, &passedAt_})
      array->reserve(graph.links.size() + 1);
    arrivals_.reserve(graph.links.size());
  }

  void count(const Row& upper, const Row& lower) {
    weightBefore_.assign(1, 0);
    forEachPoint(graph_, upper, kDown, [&](std::span<const int> links) {
      int weight = weightBefore_.back();
      for (const int link : links) {
        pointOf_[link] = sizeOf(weightBefore_) - 1;
        weight += graph_.links[link].weight;
      }
      weightBefore_.push_back(weight);
    });
    arrivals_.clear();
    forEachPoint(graph_, lower, kUp, [&](std::span<const int> links) {
      for (const int link : links) arrivals_.push_back({pointOf_[link], link});
      // The order of those from one point changes no count.
      if (links.size() > 1) std::sort(arrivals_.end() - sizeOf(links), arrivals_.end(), kByPoint);
    });
    if (!std::is_sorted(arrivals_.begin(), arrivals_.end(), kByPoint)) countInversions();
  }

 private:
  struct Arrival {
    int point;  // of the upper row
    int link;
  };

  static constexpr auto kByPoint = [](Arrival a, Arrival b) { return a.point < b.point; };

  // A link crosses the earlier links that start right of it, and the later ones that start left of it.
  void countInversions() {
    const int size = sizeOf(weightBefore_);
    tree_.assign(size, 0);
    passedAt_.assign(size, 0);
    int passed = 0;
    for (const auto [point, link] : arrivals_) {
      const int weight = graph_.links[link].weight;
      int left = 0;
      for (int at = point; at > 0; at &= at - 1) left += tree_[at];
      const std::int64_t earlier = passed - left - passedAt_[point];
      crossings_.cost += earlier * weight;
      crossings_.ofLink[link] += (earlier + weightBefore_[point] - left) * weight;
      for (int at = point + 1; at < size; at += at & -at) tree_[at] += weight;
      passedAt_[point] += weight;
      passed += weight;
    }
  }

  const Graph& graph_;
  Crossings& crossings_;
  std::vector<int> pointOf_;
  std::vector<int> weightBefore_;
  std::vector<int> tree_;
  std::vector<int> passedAt_;
  std::vector<Arrival> arrivals_;
};

void countTrespasses(const Graph& graph, const Row& row, Crossings& crossings) {
  int cluster = kNone;
  for (const Entry entry : row) {
    cluster = graph.clusterAfter(entry, cluster);
    if (isVertex(entry) || graph.mayEnter(graph.links[~entry], cluster)) continue;
    const int cost = kTrespassWeight * graph.links[~entry].weight;
    crossings.cost += cost;
    crossings.ofLink[~entry] += cost;
  }
}

void countConstraints(const Graph& graph, int layer, const Row& row, Crossings& crossings) {
  if (graph.constraintsOfLayer[layer].empty()) return;
  std::vector<int> obstaclesBefore{0};
  for (const Entry entry : row) {
    obstaclesBefore.push_back(obstaclesBefore.back() +
                              (graph.isBorder(entry) ? kInvisibleWeight : kEdgeWeight));
  }
  const auto positions = constraintPositions(graph, layer, row);
  for (int index = 0; index < sizeOf(positions); ++index) {
    const InLayerConstraint& constraint = graph.constraints[graph.constraintsOfLayer[layer][index]];
    const auto [first, last] = std::minmax(positions[index].first, positions[index].second);
    crossings.cost += std::int64_t{constraint.weight} * (obstaclesBefore[last] - obstaclesBefore[first + 1]);
    if (constraint.ordered && positions[index].first > positions[index].second)
      crossings.cost += kBrokenConstraintCost;
  }
}

Crossings countEvery(const Graph& graph, const Order& order, int firstLayer, int step) {
  Crossings crossings;
  crossings.ofLink.assign(graph.links.size(), 0);
  StripCounter counter(graph, crossings);
  for (int layer = firstLayer; layer < sizeOf(order.rows); layer += step) {
    if (layer > 0) counter.count(order.rows[layer - 1], order.rows[layer]);
    if (graph.clusters.size() > 0) countTrespasses(graph, order.rows[layer], crossings);
    if (!graph.constraints.empty()) countConstraints(graph, layer, order.rows[layer], crossings);
  }
  return crossings;
}

}  // namespace

Crossings countCrossings(const Graph& graph, const Order& order, Workers workers) {
  // Each share has arrays for all links, so many would cost more than they gain.
  const int count = std::min(workers.forSize(graph.links.size(), kLinksForAThread).count(), kMostShares);
  if (count == 1) return countEvery(graph, order, 0, 1);
  std::vector<Crossings> shares(count);
  workers.run(count, [&](int share) { shares[share] = countEvery(graph, order, share, count); });
  Crossings& sum = shares.front();
  for (const Crossings& share : std::span(shares).subspan(1)) {
    sum.cost += share.cost;
    for (int link = 0; link < sizeOf(sum.ofLink); ++link) sum.ofLink[link] += share.ofLink[link];
  }
  return std::move(sum);
}

std::vector<std::pair<int, int>> constraintPositions(const Graph& graph, int layer, const Row& row) {
  std::vector<std::pair<int, int>> positions;
  if (graph.constraints.empty() || graph.constraintsOfLayer[layer].empty()) return positions;
  std::vector<std::pair<Entry, int>> index;
  index.reserve(row.size());
  for (int at = 0; at < sizeOf(row); ++at) index.emplace_back(row[at], at);
  std::sort(index.begin(), index.end());
  const auto find = [&](Entry entry) {
    return std::lower_bound(index.begin(), index.end(), std::pair{entry, 0})->second;
  };
  for (const int at : graph.constraintsOfLayer[layer])
    positions.emplace_back(find(graph.constraints[at].left), find(graph.constraints[at].right));
  return positions;
}

}  // namespace sugi::layout::order
