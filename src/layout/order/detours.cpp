#include "layout/order/detours.hpp"

#include <algorithm>
#include <utility>

#include "layout/order/mover.hpp"
#include "layout/place/lineup.hpp"

namespace sugi::layout::order {
namespace {

constexpr double kLeastStray = 40;  // points, summed over layers, below which a link is left alone
constexpr int kRoughSweeps = 6;
constexpr int kMostSettledEntries = 600;  // in larger drawings, nobody would see the gain
constexpr int kMostSettledLinks = 3;
constexpr int kSettlingReach = 32;
constexpr int kStraighteningReach = 8;  // beyond the present route and the straight one

std::vector<double> roughXs(const Graph& graph, const Order& order) {
  const auto halfWidth = [&](Entry entry) { return isVertex(entry) ? graph.vertices[entry].width / 2 : 0; };
  place::Lineup lineup;
  std::vector<std::pair<int, bool>> cameFrom(graph.links.size());  // the item, and whether it is a vertex
  for (const Row& row : order.rows) {
    for (int at = 0; at < sizeOf(row); ++at) {
      const int item = sizeOf(lineup.gaps);
      const Entry entry = row[at];
      lineup.gaps.push_back(halfWidth(entry));
      if (at > 0) {
        lineup.gaps.back() +=
            halfWidth(row[at - 1]) + place::spacing(graph.separation, isVertex(row[at - 1]), isVertex(entry));
      }
      if (isVertex(entry)) {
        for (const int link : graph.leaving[kUp][entry])
          lineup.pulls.push_back({cameFrom[link].first, item, 0, 1});
        for (const int link : graph.leaving[kDown][entry]) cameFrom[link] = {item, true};
      } else {
        const auto [from, fromVertex] = std::exchange(cameFrom[~entry], {item, false});
        lineup.pulls.push_back({from, item, 0, fromVertex ? 1 : place::kPassingPull});
      }
    }
    lineup.endRow(row.empty() ? 0 : halfWidth(row.back()));
  }
  return place::sweptPositions(lineup, kRoughSweeps);
}

// A leaf that stands further out than it need makes other edges go round it.
void settleVertices(const Graph& graph, Order& order) {
  Mover mover(graph, order, evenReaches(graph, kSettlingReach), roughXs(graph, order));
  for (int vertex = 0; vertex < sizeOf(graph.vertices); ++vertex) {
    const int links = graph.degree(vertex);
    if (!graph.vertices[vertex].pinned && links > 0 && links <= kMostSettledLinks)
      mover.reinsert(vertex, false);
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
        strays[~entry] += std::abs(xs[next] - straightX(graph.links[~entry], layer, order, vertexXs));
      ++next;
    }
  }
  std::vector<std::pair<double, int>> queue;
  for (int link = 0; link < sizeOf(strays); ++link) {
    if (strays[link] > kLeastStray) queue.emplace_back(-strays[link], link);
  }
  std::stable_sort(queue.begin(), queue.end());
  return queue;
}

}  // namespace

void shortenDetours(const Graph& graph, Order& order, bool verticesToo, std::int64_t workLimit) {
  const auto isLong = [&](const Link& link) { return order.spanOf(link) > 1; };
  if (std::none_of(graph.links.begin(), graph.links.end(), isLong)) return;
  int entries = 0;
  for (const Row& row : order.rows) entries += sizeOf(row);
  if (verticesToo && entries <= kMostSettledEntries) settleVertices(graph, order);
  const std::vector<double> xs = roughXs(graph, order);
  const auto queue = strayLinks(graph, order, xs);
  if (queue.empty()) return;
  Mover mover(graph, order, evenReaches(graph, kStraighteningReach), xs);
  for (const auto& [stray, link] : queue) {
    mover.straighten(link);
    if (mover.work() > workLimit) return;
  }
}

}  // namespace sugi::layout::order
