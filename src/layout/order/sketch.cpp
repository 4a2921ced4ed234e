#include "layout/order/sketch.hpp"

#include <cmath>

namespace sugi::layout::order {
namespace {

constexpr double kStrayPerCrossing = 500;    // points in one layer that cost as much as a crossing
constexpr double kLengthPerCrossing = 1000;  // likewise, of length
constexpr double kHighestPrice = 1e5;        // keeps sums within an int

int priceOf(double crossings) { return static_cast<int>(std::min(crossings * kSketchScale, kHighestPrice)); }

}  // namespace

Sketch::Sketch(const Graph& graph, const Order& order, const Weave& weave, std::span<const double> xs)
    : graph_(graph), order_(order), weave_(weave), xs_(weave.stationCount()) {
  std::size_t next = 0;
  for (int layer = 0; layer < sizeOf(order.rows); ++layer) {
    for (const int station : weave.stationsOf(layer)) xs_[station] = xs[next++];
  }
}

// By bisection. The xs only nearly rise, so a library's might answer differently from another's.
int Sketch::gapAt(int layer, double x) const {
  const std::span<const int> stations = weave_.stationsOf(layer);
  int gap = 0;
  for (int end = sizeOf(stations); gap < end;) {
    if (const int middle = (gap + end) / 2; xs_[stations[middle]] < x) {
      gap = middle + 1;
    } else {
      end = middle;
    }
  }
  return gap;
}

int Sketch::straightGap(int link, int layer) const {
  return gapAt(layer, straightX(graph_.links[link], layer, order_, xs_));
}

void Sketch::addStraying(int link, int layer, Window window, int* field) const {
  const double x = straightX(graph_.links[link], layer, order_, xs_);
  const double perPoint = kEdgeWeight / kStrayPerCrossing;
  const std::span<const int> stations = weave_.stationsOf(layer);
  int at = window.first;
  for (; at < window.last && xs_[stations[at]] < x; ++at)
    field[at] += 1 + priceOf((x - xs_[stations[at]]) * perPoint);
  for (; at < window.last; ++at) field[at + 1] += 1 + priceOf((xs_[stations[at]] - x) * perPoint);
}

double Sketch::middleOfNeighbours(int vertex) const {
  double sum = 0;
  const int count = graph_.degree(vertex);
  for (const int direction : {kDown, kUp}) {
    for (const int link : graph_.leaving[direction][vertex]) sum += xs_[graph_.links[link].end[direction]];
  }
  return count > 0 ? sum / count : xs_[vertex];
}

// To get past another vertex is to push it aside, which gains nothing: only passages count as distance.
void Sketch::addLengths(int vertex, int layer, Window window, int* costs) const {
  const double wanted = middleOfNeighbours(vertex);
  const double perPoint = kCrossingCost / kLengthPerCrossing;
  const std::span<const int> stations = weave_.stationsOf(layer);
  const Row& row = order_.rows[layer];
  const int nearest = gapAt(layer, wanted);
  const auto priceOfPassing = [&](int at) {
    return isVertex(row[at]) ? 0 : priceOf(std::abs(xs_[stations[at]] - wanted) * perPoint);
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

void Sketch::squeeze(int station, int layer, double wanted) {
  const std::span<const int> stations = weave_.stationsOf(layer);
  const int position = weave_.positionOf(station);
  if (position + 1 < sizeOf(stations)) wanted = std::min(wanted, xs_[stations[position + 1]]);
  xs_[station] = position > 0 ? std::max(wanted, xs_[stations[position - 1]]) : wanted;
}

void Sketch::follow(int vertex, bool moved, std::span<const Route> routes) {
  xs_.resize(weave_.stationCount(), xs_[vertex]);
  const int home = order_.layerOf[vertex];
  if (moved) squeeze(vertex, home, middleOfNeighbours(vertex));
  for (const auto [index, direction, firstGap] : routes) {
    const Link& link = graph_.links[index];
    for (int passed = 1; passed < order_.spanOf(link); ++passed) {
      const int layer = home + passed * stepOf(direction);
      squeeze(weave_.routeStations()[firstGap + passed - 1], layer, straightX(link, layer, order_, xs_));
    }
  }
}

}  // namespace sugi::layout::order
