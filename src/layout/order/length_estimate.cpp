#include "layout/order/length_estimate.hpp"

#include <cmath>

namespace sugi::layout::order {
namespace {

constexpr double kStrayPerCrossing = 800;   // points in one layer that cost as much as a crossing
constexpr double kLengthPerCrossing = 400;  // likewise, of length
constexpr int kInversionPrice = 12;         // in the fine scale, where a crossing is 288
constexpr int kMostInversions = 8;
constexpr double kHighestPrice = 1e5;  // keeps sums within an int

int priceOf(double crossings) { return static_cast<int>(std::min(crossings * kFineScale, kHighestPrice)); }

}  // namespace

LengthEstimate::LengthEstimate(const Graph& graph, const Order& order, const SegmentTable& table,
                               std::span<const double> xs)
    : graph_(graph), order_(order), table_(table), xs_(table.idCount()) {
  std::size_t next = 0;
  for (int layer = 0; layer < sizeOf(order.rows); ++layer) {
    for (const int id : table.idsOf(layer)) xs_[id] = xs[next++];
  }
}

int LengthEstimate::gapAt(int layer, double x) const {
  const std::span<const int> ids = table_.idsOf(layer);
  return countWhile(sizeOf(ids), [&](int at) { return xs_[ids[at]] < x; });
}

int LengthEstimate::straightGap(int link, int layer) const {
  return gapAt(layer, straightX(graph_, link, layer, order_, xs_));
}

void LengthEstimate::addStraying(int link, int layer, Window window, int* linkCosts) const {
  const double x = straightX(graph_, link, layer, order_, xs_);
  const double perPoint = kEdgeWeight / kStrayPerCrossing;
  const std::span<const int> ids = table_.idsOf(layer);
  int at = window.first;
  for (; at < window.last && xs_[ids[at]] < x; ++at)
    linkCosts[at] += 1 + priceOf((x - xs_[ids[at]]) * perPoint);
  for (; at < window.last; ++at) linkCosts[at + 1] += 1 + priceOf((xs_[ids[at]] - x) * perPoint);
}

double LengthEstimate::middleOfNeighbours(int vertex) const {
  double sum = 0;
  const int count = graph_.degree(vertex);
  for (const Vertical direction : {kDown, kUp}) {
    for (const int link : graph_.leaving[direction][vertex]) sum += xs_[graph_.links[link].end[direction]];
  }
  return count > 0 ? sum / count : xs_[vertex];
}

// To get past another vertex is to push it aside, which gains nothing: only dummies count as distance.
void LengthEstimate::addLengths(int vertex, int layer, Window window, int* costs) const {
  const double wanted = middleOfNeighbours(vertex);
  const double perPoint = kCrossingCost / kLengthPerCrossing;
  const std::span<const int> ids = table_.idsOf(layer);
  const Row& row = order_.rows[layer];
  const int nearest = gapAt(layer, wanted);
  const auto priceOfPassing = [&](int at) {
    return isVertex(row[at]) ? 0 : priceOf(std::abs(xs_[ids[at]] - wanted) * perPoint);
  };
  for (int gap = nearest + 1, price = 0; gap <= window.last; ++gap) {
    price = std::max(price, priceOfPassing(gap - 1));
    if (gap >= window.first) costs[gap] += price;
  }
  for (int gap = nearest - 1, price = 0; gap >= window.first; --gap) {
    price = std::max(price, priceOfPassing(gap));
    if (gap <= window.last) costs[gap] += price;
  }
}

void LengthEstimate::addInversions(int vertex, int layer, Window window, int* costs) const {
  const Row& row = order_.rows[layer];
  const auto signOfPassing = [&](int at) {
    return graph_.kindOf(row[at]) != EntryKind::Node || row[at] == vertex ? 0 : row[at] > vertex ? 1 : -1;
  };
  int inversions = 0;
  int least = 0;
  for (int at = window.first; at < window.last; ++at)
    least = std::min(least, inversions += signOfPassing(at));
  inversions = -least;
  for (int gap = window.first; gap <= window.last; ++gap) {
    costs[gap] += std::min(inversions, kMostInversions) * kInversionPrice;
    if (gap < window.last) inversions += signOfPassing(gap);
  }
}

void LengthEstimate::squeeze(int id, int layer, double wanted) {
  const std::span<const int> ids = table_.idsOf(layer);
  const int position = table_.positionOf(id);
  if (position + 1 < sizeOf(ids)) wanted = std::min(wanted, xs_[ids[position + 1]]);
  xs_[id] = position > 0 ? std::max(wanted, xs_[ids[position - 1]]) : wanted;
}

void LengthEstimate::follow(int vertex, bool moved, std::span<const LinkPath> routes) {
  xs_.resize(table_.idCount(), xs_[vertex]);
  const int home = order_.layerOf[vertex];
  if (moved) squeeze(vertex, home, middleOfNeighbours(vertex));
  for (const auto [index, direction, firstGap] : routes) {
    const Link& link = graph_.links[index];
    for (int passed = 1; passed < order_.spanOf(link); ++passed) {
      const int layer = home + passed * stepOf(direction);
      squeeze(table_.routeIds()[firstGap + passed - 1], layer, straightX(graph_, index, layer, order_, xs_));
    }
  }
}

}  // namespace sugi::layout::order
