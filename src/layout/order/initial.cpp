#include "layout/order/initial.hpp"

#include "layout/geometry/terminal.hpp"
#include "layout/order/row_sorter.hpp"

namespace sugi::layout::order {
namespace {

// Borders take the mean key of their cluster's nodes, which places a cluster in the layers where it is empty.
std::vector<double> withBorderKeys(const Graph& graph, std::vector<double> keys) {
  std::vector<std::pair<double, int>> totals(graph.clusters.size() + 1);
  for (int vertex = 0; vertex < sizeOf(keys); ++vertex) {
    if (!graph.vertices[vertex].isNode()) continue;
    totals[graph.vertices[vertex].cluster + 1].first += keys[vertex];
    ++totals[graph.vertices[vertex].cluster + 1].second;
  }
  for (int cluster = graph.clusters.size() - 1; cluster >= 0; --cluster) {
    totals[graph.clusters.parent(cluster) + 1].first += totals[cluster + 1].first;
    totals[graph.clusters.parent(cluster) + 1].second += totals[cluster + 1].second;
  }
  for (int vertex = 0; vertex < sizeOf(keys); ++vertex) {
    const auto [sum, count] = totals[graph.vertices[vertex].cluster + 1];
    if (!graph.vertices[vertex].isNode()) keys[vertex] = sum / count;
  }
  return keys;
}

void shuffle(std::span<int> values, Random& random) {
  for (int rest = sizeOf(values); rest > 1; --rest) std::swap(values[rest - 1], values[random.below(rest)]);
}

}  // namespace

Order depthFirstOrder(const Graph& graph, const std::vector<int>& layerOf, Vertical direction,
                      Random* random) {
  std::vector<int> roots;
  for (int vertex = 0; vertex < sizeOf(graph.vertices); ++vertex) {
    if (graph.leaving[opposite(direction)][vertex].empty()) roots.push_back(vertex);
  }
  if (random != nullptr) shuffle(roots, *random);
  std::vector<double> vertexKeys(graph.vertices.size(), 0);
  std::vector<double> linkKeys(graph.links.size(), 0);
  std::vector<int> stack;
  double time = 0;
  const auto visit = [&](int vertex) {
    if (vertexKeys[vertex] > 0) return;
    vertexKeys[vertex] = ++time;
    const auto links = graph.leaving[direction][vertex];
    stack.insert(stack.end(), links.rbegin(), links.rend());
    const auto added = std::span(stack).last(links.size());
    const auto keyOf = [&](int link) {
      return std::pair{-graph.links[link].port[opposite(direction)], -graph.links[link].end[direction]};
    };
    if (graph.vertices[vertex].ordersLinks) return;
    if (random != nullptr) {
      shuffle(added, *random);
    } else {
      std::sort(added.begin(), added.end(), [&](int a, int b) {
        return std::pair{keyOf(a), b} < std::pair{keyOf(b), a};
      });
    }
  };
  for (const int root : roots) {
    for (visit(root); !stack.empty();) {
      const int link = stack.back();
      stack.pop_back();
      linkKeys[link] = ++time;
      visit(graph.links[link].end[direction]);
    }
  }
  return orderByKeys(graph, layerOf, vertexKeys, [&](int link, int /*layer*/) { return linkKeys[link]; });
}

Order orderByKeys(const Graph& graph, const std::vector<int>& layerOf, const std::vector<double>& keys) {
  return orderByKeys(graph, layerOf, keys, [&](int link, int layer) {
    const auto [upper, lower] = graph.links[link].end;
    // A link stays near the end that has fewer: a wide fan crosses less if it closes late.
    const double toLower = static_cast<double>(layer - layerOf[upper]) * sizeOf(graph.leaving[kDown][upper]);
    const double toUpper = static_cast<double>(layerOf[lower] - layer) * sizeOf(graph.leaving[kUp][lower]);
    return keys[upper] + toLower / (toLower + toUpper) * (keys[lower] - keys[upper]);
  });
}

Order orderByKeys(const Graph& graph, const std::vector<int>& layerOf, const std::vector<double>& keys,
                  const std::function<double(int link, int layer)>& linkKey) {
  const std::vector<double> vertexKeys = withBorderKeys(graph, keys);
  Order order{std::vector<Row>(*std::max_element(layerOf.begin(), layerOf.end()) + 1), layerOf};
  std::vector<int> growths(order.rows.size() + 1, 0);  // from the row before
  for (const int layer : layerOf) {
    ++growths[layer];
    --growths[layer + 1];
  }
  for (const Link& link : graph.links) {
    ++growths[layerOf[link.end[kUp]] + 1];
    --growths[layerOf[link.end[kDown]]];
  }
  for (int layer = 0, size = 0; layer < sizeOf(order.rows); ++layer)
    order.rows[layer].reserve(size += growths[layer]);
  for (int vertex = 0; vertex < sizeOf(layerOf); ++vertex) order.rows[layerOf[vertex]].push_back(vertex);
  for (int link = 0; link < sizeOf(graph.links); ++link) {
    const auto [upper, lower] = graph.links[link].end;
    for (int layer = layerOf[upper] + 1; layer < layerOf[lower]; ++layer) order.rows[layer].push_back(~link);
  }
  RowSorter sorter(graph);
  std::vector<double> rowKeys;
  for (int layer = 0; layer < sizeOf(order.rows); ++layer) {
    rowKeys.clear();
    for (const Entry entry : order.rows[layer])
      rowKeys.push_back(isVertex(entry) ? vertexKeys[entry] : linkKey(~entry, layer));
    sorter.sort(layer, order.rows[layer], rowKeys);
  }
  return order;
}

void barycentreSweep(const Graph& graph, Order& order, Vertical direction,
                     std::span<const int> clusterPlaces) {
  RowSorter sorter(graph, clusterPlaces);
  std::vector<double> cameFrom(graph.links.size());
  std::vector<double> keys;
  const int layerCount = sizeOf(order.rows);
  int layer = direction == kDown ? 0 : layerCount - 1;
  if (!clusterPlaces.empty()) {
    keys.resize(order.rows[layer].size());
    std::iota(keys.begin(), keys.end(), 0);
    sorter.sort(layer, order.rows[layer], keys);
  }
  sorter.follow(order.rows[layer]);
  for (int done = 1; done < layerCount; ++done) {
    const Row& before = order.rows[layer];
    for (int at = 0; at < sizeOf(before); ++at) {
      if (!isVertex(before[at])) {
        cameFrom[~before[at]] = at;
        continue;
      }
      for (const int link : graph.leaving[direction][before[at]]) {
        const int port = graph.links[link].port[opposite(direction)];
        cameFrom[link] = port == 0 ? at : at + portShare(port, graph.vertices[before[at]].width);
      }
    }
    layer += stepOf(direction);
    keys.clear();
    for (const Entry entry : order.rows[layer]) {
      if (!isVertex(entry)) {
        keys.push_back(cameFrom[~entry]);
        continue;
      }
      double sum = 0;
      double weight = 0;
      for (const int link : graph.leaving[opposite(direction)][entry]) {
        sum += cameFrom[link] * graph.links[link].weight;
        weight += graph.links[link].weight;
      }
      // What has no neighbour there stays beside what is left of it.
      keys.push_back(weight > 0 ? sum / weight : keys.empty() ? -1 : keys.back());
    }
    sorter.sort(layer, order.rows[layer], keys);
  }
}

}  // namespace sugi::layout::order
