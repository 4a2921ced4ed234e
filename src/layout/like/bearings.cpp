#include "layout/like/bearings.hpp"

#include <algorithm>
#include <tuple>

#include "layout/support/buckets.hpp"
#include "layout/support/disjoint_sets.hpp"

namespace sugi::layout::like {
namespace {

constexpr double kSameRow = 1;  // points

}  // namespace

Bearings::Bearings(const Problem& problem, const Memory& memory, const Ranking& ranking)
    : problem_(problem),
      memory_(memory),
      ranking_(ranking),
      xs_(problem.nodes.size(), kFar),
      stays_(problem.nodes.size(), false),
      rows_(problem.nodes.size()) {
  findRows();
  placeNewNodes();
}

void Bearings::findRows() {
  DisjointSets parts(sizeOf(problem_.nodes));
  for (const Edge& edge : problem_.edges) parts.join(edge.tail.node, edge.head.node);
  std::vector<std::tuple<std::pair<int, int>, double, int>> old;
  for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
    partOf_.push_back(parts.find(node));
    if (const auto place = memory_.placeOf(node)) {
      xs_[node] = place->x;
      old.emplace_back(std::pair{partOf_[node], ranking_.layerOf[node]}, place->y, node);
    }
  }
  std::stable_sort(old.begin(), old.end());
  for (int first = 0, end = 0; first < sizeOf(old); first = end) {
    const auto [part, layer] = std::get<0>(old[first]);
    while (end < sizeOf(old) && std::get<0>(old[end]) == std::get<0>(old[first])) ++end;
    const double y = std::get<double>(old[(first + end) / 2]);
    rows_[part].emplace_back(layer, y);
    for (int at = first; at < end; ++at)
      stays_[std::get<int>(old[at])] = std::abs(std::get<double>(old[at]) - y) < kSameRow;
  }
}

// Breadth first from the old nodes.
void Bearings::placeNewNodes() {
  const auto nodeAt = [&](int end) {
    return end % 2 == 0 ? problem_.edges[end / 2].tail.node : problem_.edges[end / 2].head.node;
  };
  const Buckets endsAt(sizeOf(xs_), 2 * sizeOf(problem_.edges), nodeAt);
  std::vector<int> queue;
  double right = -kFar;
  for (int node = 0; node < sizeOf(xs_); ++node) {
    if (xs_[node] == kFar) continue;
    queue.push_back(node);
    right = std::max(right, xs_[node]);
  }
  for (int at = 0; at < sizeOf(queue); ++at) {
    for (const int end : endsAt[queue[at]]) {
      const int node = nodeAt(end ^ 1);
      if (xs_[node] != kFar) continue;
      double sum = 0;
      int known = 0;
      for (const int own : endsAt[node]) {
        if (xs_[nodeAt(own ^ 1)] == kFar) continue;
        sum += xs_[nodeAt(own ^ 1)];
        ++known;
      }
      xs_[node] = sum / known;
      queue.push_back(node);
    }
  }
  std::replace(xs_.begin(), xs_.end(), kFar, right + 1);
}

bool Bearings::keepsRoute(int edge) const {
  return memory_.hasRoute(edge) && stays_[problem_.edges[edge].tail.node] &&
         stays_[problem_.edges[edge].head.node];
}

bool Bearings::isNew(int edge) const {
  if (memory_.knowsRoutes()) return !memory_.hasRoute(edge);
  return !memory_.placeOf(problem_.edges[edge].tail.node) || !memory_.placeOf(problem_.edges[edge].head.node);
}

double Bearings::edgeX(int edge, int layer) const {
  const int tail = problem_.edges[edge].tail.node;
  const int head = problem_.edges[edge].head.node;
  // An end may have moved since, and the edge then passes layers that it did not reach.
  const auto [upper, lower] = std::minmax(ranking_.layerOf[tail], ranking_.layerOf[head]);
  if (layer <= upper || layer >= lower)
    return xs_[(layer <= upper) == (ranking_.layerOf[tail] == upper) ? tail : head];
  const auto shareOf = [&](int from, int to) { return static_cast<double>(layer - from) / (to - from); };
  if (keepsRoute(edge)) {
    const auto& rows = rows_[partOf_[tail]];
    const auto below = std::lower_bound(rows.begin(), rows.end(), std::pair{layer, -kFar});
    const auto above = below - 1;
    return memory_.routeX(
        edge, above->second + shareOf(above->first, below->first) * (below->second - above->second));
  }
  const double share = shareOf(ranking_.layerOf[tail], ranking_.layerOf[head]);
  const std::optional<Point> from = memory_.placeOf(tail);
  const std::optional<Point> to = memory_.placeOf(head);
  if (from && to && memory_.hasRoute(edge)) return memory_.routeX(edge, between(*from, *to, share).y);
  return xs_[tail] + share * (xs_[head] - xs_[tail]);
}

}  // namespace sugi::layout::like
