#include "layout/order/previous_positions.hpp"

#include <tuple>

#include "layout/support/buckets.hpp"
#include "layout/support/components.hpp"

namespace sugi::layout {

constexpr double kSameRow = 1;  // points

PreviousPositions::PreviousPositions(const Problem& problem, const PreviousLayout& previous,
                                     const Ranking& ranking)
    : problem_(problem),
      previous_(previous),
      ranking_(ranking),
      xs_(problem.nodes.size(), kFar),
      stays_(problem.nodes.size(), false),
      rows_(problem.nodes.size()) {
  findRows();
  placeNewNodes();
}

void PreviousPositions::findRows() {
  DisjointSets components = findComponents(problem_);
  std::vector<std::tuple<std::pair<int, int>, double, int>> old;
  for (int node = 0; node < sizeOf(problem_.nodes); ++node) {
    componentOf_.push_back(components.find(node));
    if (const auto place = previous_.placeOf(node)) {
      xs_[node] = place->x;
      old.emplace_back(std::pair{componentOf_[node], ranking_.layerOf[node]}, place->y, node);
    }
  }
  std::sort(old.begin(), old.end());
  const auto rowOf = [](const auto& entry) { return std::get<0>(entry); };
  forEachRun(old, rowOf, [&](auto row) {
    const auto [component, layer] = rowOf(row.front());
    const double middle = rows_[component].emplace_back(layer, std::get<double>(row[row.size() / 2])).second;
    for (const auto& [key, y, node] : row) stays_[node] = std::abs(y - middle) < kSameRow;
  });
}

// Breadth first from the old nodes.
void PreviousPositions::placeNewNodes() {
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

bool PreviousPositions::keepsRoute(int edge) const {
  return previous_.hasRoute(edge) && stays_[problem_.edges[edge].tail.node] &&
         stays_[problem_.edges[edge].head.node];
}

bool PreviousPositions::isNew(int edge) const {
  if (previous_.knowsRoutes()) return !previous_.hasRoute(edge);
  return !previous_.placeOf(problem_.edges[edge].tail.node) ||
         !previous_.placeOf(problem_.edges[edge].head.node);
}

double PreviousPositions::edgeX(int edge, int layer) const {
  const int tail = problem_.edges[edge].tail.node;
  const int head = problem_.edges[edge].head.node;
  // An end may have moved since, and the edge then passes layers that it did not reach.
  const auto [upper, lower] = std::minmax(ranking_.layerOf[tail], ranking_.layerOf[head]);
  if (layer <= upper || layer >= lower)
    return xs_[(layer <= upper) == (ranking_.layerOf[tail] == upper) ? tail : head];
  const auto shareOf = [&](int from, int to) { return static_cast<double>(layer - from) / (to - from); };
  if (keepsRoute(edge)) {
    const auto& rows = rows_[componentOf_[tail]];
    const auto below = std::lower_bound(rows.begin(), rows.end(), std::pair{layer, -kFar});
    const auto above = below - 1;
    return previous_.routeX(
        edge, above->second + shareOf(above->first, below->first) * (below->second - above->second));
  }
  const double share = shareOf(ranking_.layerOf[tail], ranking_.layerOf[head]);
  const std::optional<Point> from = previous_.placeOf(tail);
  const std::optional<Point> to = previous_.placeOf(head);
  if (from && to && previous_.hasRoute(edge)) return previous_.routeX(edge, between(*from, *to, share).y);
  return xs_[tail] + share * (xs_[head] - xs_[tail]);
}

}  // namespace sugi::layout
