#include "layout/order/detours.hpp"

#include "layout/order/reinserter.hpp"

namespace sugi::layout::order {
namespace {

constexpr double kLeastStray = 40;  // points, summed over layers, below which a link is left alone
constexpr int kRoughSweeps = 6;
constexpr int kMostSettledEntries = 600;  // in larger drawings, nobody would see the gain
constexpr int kMostSettledLinks = 3;
constexpr int kSettlingRadius = 32;
constexpr int kStraighteningRadius = 8;  // beyond the present route and the straight one

XConstraints roughConstraints(const Graph& graph, const Order& order) {
  const auto halfWidth = [&](Entry entry) { return isVertex(entry) ? graph.vertices[entry].width / 2 : 0; };
  XConstraints constraints;
  constraints.gaps.reserve(order.entryCount());
  constraints.attractions.reserve(order.entryCount() + graph.links.size());
  constraints.rowStarts.reserve(order.rows.size() + 1);
  constraints.rowEnds.reserve(order.rows.size());
  std::vector<std::pair<int, bool>> cameFrom(graph.links.size());  // the index, and whether it is a vertex
  for (const Row& row : order.rows) {
    for (int at = 0; at < sizeOf(row); ++at) {
      const int index = sizeOf(constraints.gaps);
      const Entry entry = row[at];
      constraints.gaps.push_back(halfWidth(entry));
      if (at > 0) {
        constraints.gaps.back() +=
            halfWidth(row[at - 1]) + spacing(graph.separation, isVertex(row[at - 1]), isVertex(entry));
      }
      if (isVertex(entry)) {
        for (const int link : graph.leaving[kUp][entry])
          constraints.attractions.push_back(
              {cameFrom[link].first, index,
               (cameFrom[link].second ? graph.offsetOf(link, kUp) : 0) - graph.offsetOf(link, kDown), 1});
        for (const int link : graph.leaving[kDown][entry]) cameFrom[link] = {index, true};
      } else {
        const auto [from, fromVertex] = std::exchange(cameFrom[~entry], {index, false});
        constraints.attractions.push_back(
            {from, index, fromVertex ? graph.offsetOf(~entry, kUp) : 0, fromVertex ? 1 : kPassingAttraction});
      }
    }
    constraints.endRow(row.empty() ? 0 : halfWidth(row.back()));
  }
  return constraints;
}

std::vector<double> roughXs(const Graph& graph, const Order& order, Cancellation& cancellation) {
  return sweptPositions(roughConstraints(graph, order), kRoughSweeps, cancellation);
}

// A leaf that stands further out than it need makes other edges go round it.
void settleVertices(const Graph& graph, Order& order, Cancellation& cancellation) {
  Reinserter reinserter(graph, order, evenRadii(graph, kSettlingRadius), cancellation,
                        roughXs(graph, order, cancellation));
  reinserter.preferWrittenOrder();
  for (int vertex = 0; vertex < sizeOf(graph.vertices); ++vertex) {
    if (!graph.vertices[vertex].immovable && graph.degree(vertex) <= kMostSettledLinks)
      reinserter.reinsert(vertex, false);
  }
}

// The farthest from straight first.
std::vector<std::pair<double, int>> strayLinks(const Graph& graph, const Order& order,
                                               std::span<const double> xs) {
  std::vector<double> vertexXs(graph.vertices.size());
  std::size_t next = 0;
  for (const Row& row : order.rows) {
    for (const Entry entry : row) {
      if (isVertex(entry)) vertexXs[entry] = xs[next];
      ++next;
    }
  }
  std::vector<double> strays(graph.links.size(), 0);
  next = 0;
  for (int layer = 0; layer < sizeOf(order.rows); ++layer) {
    for (const Entry entry : order.rows[layer]) {
      if (!isVertex(entry))
        strays[~entry] += std::abs(xs[next] - straightX(graph, ~entry, layer, order, vertexXs));
      ++next;
    }
  }
  std::vector<std::pair<double, int>> queue;
  for (int link = 0; link < sizeOf(strays); ++link) {
    const bool leavesCluster = strays[link] > 0 && graph.vertices[graph.links[link].end[kUp]].cluster !=
                                                       graph.vertices[graph.links[link].end[kDown]].cluster;
    if (strays[link] > kLeastStray || leavesCluster) queue.emplace_back(-strays[link], link);
  }
  std::sort(queue.begin(), queue.end());
  return queue;
}

}  // namespace

double roughLength(const Graph& graph, const Order& order, Cancellation& cancellation) {
  const XConstraints constraints = roughConstraints(graph, order);
  const std::vector<double> xs = sweptPositions(constraints, kRoughSweeps, cancellation);
  double length = 1;
  for (const Attraction& segment : constraints.attractions)
    length += std::abs(xs[segment.to] - xs[segment.from] - segment.offset);
  return length;
}

void shortenDetours(const Graph& graph, Order& order, bool verticesToo, std::int64_t workLimit,
                    Cancellation& cancellation) {
  const auto isLong = [&](const Link& link) { return order.spanOf(link) > 1; };
  if (verticesToo && order.entryCount() <= kMostSettledEntries) settleVertices(graph, order, cancellation);
  if (std::none_of(graph.links.begin(), graph.links.end(), isLong)) return;
  const std::vector<double> xs = roughXs(graph, order, cancellation);
  const auto queue = strayLinks(graph, order, xs);
  if (queue.empty()) return;
  Reinserter reinserter(graph, order, evenRadii(graph, kStraighteningRadius), cancellation, xs);
  for (const auto& [stray, link] : queue) {
    reinserter.straighten(link);
    if (reinserter.work() > workLimit) return;
  }
}

}  // namespace sugi::layout::order
