#include "layout/order/crossings.hpp"

#include "base/sort.hpp"

namespace sugi::layout::order {
namespace {

// Calls visit with each run of links that leave one point of a row in a direction, from left to right.
template <class Visit>
void forEachPoint(const Graph& graph, const Row& row, int direction, Visit visit) {
  for (const Entry entry : row) {
    if (!isVertex(entry)) {
      const int link = ~entry;
      visit(std::span<const int>(&link, 1));
      continue;
    }
    std::span<const int> rest = graph.leaving[direction][entry];
    while (!rest.empty()) {
      std::size_t run = graph.hasPorts ? 1 : rest.size();
      const int port = graph.links[rest.front()].port[1 - direction];
      while (run < rest.size() && graph.links[rest[run]].port[1 - direction] == port) ++run;
      visit(rest.first(run));
      rest = rest.subspan(run);
    }
  }
}

class StripCounter {
 public:
  StripCounter(const Graph& graph, Crossings& crossings)
      : graph_(graph), crossings_(crossings), pointOf_(graph.links.size()) {}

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
    tree_.assign(weightBefore_.size(), 0);
    passedAt_.assign(weightBefore_.size(), 0);
    passed_ = 0;
    forEachPoint(graph_, lower, kUp, [&](std::span<const int> links) { pass(links); });
  }

 private:
  // A link crosses the earlier links that start right of it, and the later ones that start left of it.
  void pass(std::span<const int> links) {
    if (links.size() > 1) {
      sorted_.assign(links.begin(), links.end());
      stableSort(sorted_.begin(), sorted_.end(), [&](int a, int b) { return pointOf_[a] < pointOf_[b]; });
      links = sorted_;
    }
    for (const int link : links) {
      const int point = pointOf_[link];
      const int weight = graph_.links[link].weight;
      int left = 0;
      for (int at = point; at > 0; at &= at - 1) left += tree_[at];
      const std::int64_t earlier = passed_ - left - passedAt_[point];
      crossings_.cost += earlier * weight;
      crossings_.ofLink[link] += (earlier + weightBefore_[point] - left) * weight;
      for (int at = point + 1; at < sizeOf(tree_); at += at & -at) tree_[at] += weight;
      passedAt_[point] += weight;
      passed_ += weight;
    }
  }

  const Graph& graph_;
  Crossings& crossings_;
  std::vector<int> pointOf_;
  std::vector<int> weightBefore_;
  std::vector<int> tree_;
  std::vector<int> passedAt_;
  std::vector<int> sorted_;
  int passed_ = 0;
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

void countPairs(const Graph& graph, int layer, const Row& row, Crossings& crossings) {
  if (graph.pairsOfLayer[layer].empty()) return;
  std::vector<int> obstaclesBefore{0};
  for (const Entry entry : row) {
    const bool wall = isVertex(entry) && graph.vertices[entry].role != Role::Node;
    obstaclesBefore.push_back(obstaclesBefore.back() + (wall ? kInvisibleWeight : kEdgeWeight));
  }
  const auto positions = pairPositions(graph, layer, row);
  for (int index = 0; index < sizeOf(positions); ++index) {
    const Pair& pair = graph.pairs[graph.pairsOfLayer[layer][index]];
    const auto [first, last] = std::minmax(positions[index].first, positions[index].second);
    crossings.cost += std::int64_t{pair.weight} * (obstaclesBefore[last] - obstaclesBefore[first + 1]);
    if (pair.ordered && positions[index].first > positions[index].second) crossings.cost += kBrokenPairCost;
  }
}

}  // namespace

Crossings countCrossings(const Graph& graph, const Order& order) {
  Crossings crossings;
  crossings.ofLink.assign(graph.links.size(), 0);
  StripCounter counter(graph, crossings);
  for (int layer = 0; layer < sizeOf(order.rows); ++layer) {
    if (layer > 0) counter.count(order.rows[layer - 1], order.rows[layer]);
    if (graph.clusters.size() > 0) countTrespasses(graph, order.rows[layer], crossings);
    if (!graph.pairs.empty()) countPairs(graph, layer, order.rows[layer], crossings);
  }
  return crossings;
}

std::vector<std::pair<int, int>> pairPositions(const Graph& graph, int layer, const Row& row) {
  std::vector<std::pair<int, int>> positions;
  if (graph.pairs.empty() || graph.pairsOfLayer[layer].empty()) return positions;
  std::vector<std::pair<Entry, int>> index;
  index.reserve(row.size());
  for (int at = 0; at < sizeOf(row); ++at) index.emplace_back(row[at], at);
  stableSort(index.begin(), index.end());
  const auto find = [&](Entry entry) {
    const auto found = std::lower_bound(index.begin(), index.end(), std::pair{entry, 0});
    return found != index.end() && found->first == entry ? found->second : kNone;
  };
  for (const int pair : graph.pairsOfLayer[layer]) {
    positions.emplace_back(find(graph.pairs[pair].left), find(graph.pairs[pair].right));
  }
  return positions;
}

}  // namespace sugi::layout::order
