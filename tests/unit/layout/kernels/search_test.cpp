#include "layout/order/search.hpp"

#include <numeric>

#include "layout/order/crossings.hpp"
#include "layout/order/graph_builder.hpp"
#include "layout/order/mover.hpp"
#include "layout/order/starts.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace sugi::layout;
using namespace sugi::layout::order;

namespace {

// Edges run from lower numbers to higher ones, and every node is connected.
Part randomPart(Random& random, int nodeCount, int edgeCount) {
  Problem problem;
  problem.nodes.resize(nodeCount);
  problem.edges.resize(edgeCount);
  for (int index = 0; index < edgeCount; ++index) {
    Edge& edge = problem.edges[index];
    edge.head.node = index + 1 < nodeCount ? index + 1 : 1 + random.below(nodeCount - 1);
    edge.tail.node = random.below(edge.head.node);
  }
  std::vector<int> numbers(edgeCount);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::vector<int> nextParallel(edgeCount, kNone);
  const Ranking ranking = rankNodes(problem);
  return GraphBuilder(problem, ranking, nextParallel).build(std::span(numbers).first(nodeCount), numbers);
}

// Also checks that every link has its entry in every layer that it spans.
std::int64_t crossingsByTrial(const Graph& graph, const Order& order) {
  const auto positionOf = [&](int link, int layer) {
    Entry entry = ~link;
    for (const int end : graph.links[link].end) entry = order.layerOf[end] == layer ? end : entry;
    const Row& row = order.rows[layer];
    if (std::count(row.begin(), row.end(), entry) != 1)
      FAIL("link " << link << " is broken in layer " << layer);
    return std::find(row.begin(), row.end(), entry) - row.begin();
  };
  std::int64_t cost = 0;
  for (int layer = 0; layer + 1 < sizeOf(order.rows); ++layer) {
    std::vector<std::array<std::int64_t, 3>> pieces;
    for (int link = 0; link < sizeOf(graph.links); ++link) {
      const auto [lower, upper] = graph.links[link].end;
      if (order.layerOf[upper] > layer || order.layerOf[lower] <= layer) continue;
      pieces.push_back({positionOf(link, layer), positionOf(link, layer + 1), graph.links[link].weight});
    }
    for (const auto& a : pieces) {
      for (const auto& b : pieces) cost += a[0] < b[0] && a[1] > b[1] ? a[2] * b[2] : 0;
    }
  }
  return cost;
}

std::int64_t scoreOf(const Graph& graph, const Order& order) {
  std::int64_t score = countCrossings(graph, order).cost;
  for (const Link& link : graph.links) score += std::int64_t{kSpanCost} * link.pull * order.spanOf(link);
  return score;
}

}  // namespace

TEST_CASE("a carried field equals the quadratic formula, and its origins are the rightmost best") {
  Random random(3);
  FieldCarrier carrier;
  for (int trial = 0; trial < 300; ++trial) {
    const int nearCount = 1 + random.below(12);
    const int farCount = 1 + random.below(12);
    std::vector<int> positions(nearCount);
    std::iota(positions.begin(), positions.end(), 0);
    std::vector<int> weights(nearCount, 0);
    std::vector<Segment> segments;
    std::vector<int> fars;
    for (int far = 0; far < farCount; ++far) {
      for (int left = 1 + random.below(3); left > 0; --left) {
        segments.push_back({random.below(nearCount), static_cast<std::int16_t>(random.below(4)),
                            static_cast<std::int16_t>(left == 1)});
        weights[segments.back().near] += segments.back().weight;
        fars.push_back(far);
      }
    }
    std::vector<int> near(nearCount + 1);
    for (int& value : near) value = random.below(20);
    std::vector<int> expected(farCount + 1, 1000);
    std::vector<int> expectedOrigins(farCount + 1);
    for (int j = 0; j <= farCount; ++j) {
      for (int i = 0; i <= nearCount; ++i) {
        int cost = near[i];
        for (int s = 0; s < sizeOf(segments); ++s)
          cost += (segments[s].near < i) != (fars[s] < j) ? segments[s].weight : 0;
        if (cost <= expected[j]) expectedOrigins[j] = i;
        expected[j] = std::min(expected[j], cost);
      }
    }
    std::vector<int> field(farCount + 1);
    std::vector<int> origins(farCount + 1);
    carrier.carry({segments, weights, positions.data()}, near.data(), field.data(), origins.data());
    CHECK(field == expected);
    CHECK(origins == expectedOrigins);
  }
}

TEST_CASE("crossings are counted as by trying every pair") {
  Random random(5);
  for (int trial = 0; trial < 20; ++trial) {
    const Part part = randomPart(random, 15, 35);
    const Order order = depthFirstOrder(part.graph, part.layerOf, kDown, &random);
    const Crossings crossings = countCrossings(part.graph, order);
    CHECK(crossings.cost == crossingsByTrial(part.graph, order));
    CHECK(std::accumulate(crossings.ofLink.begin(), crossings.ofLink.end(), std::int64_t{0}) ==
          2 * crossings.cost);
  }
}

TEST_CASE("no move makes an order worse, and every link stays whole") {
  Random random(11);
  for (int trial = 0; trial < 15; ++trial) {
    const Part part = randomPart(random, 18, 40);
    Order order = depthFirstOrder(part.graph, part.layerOf, kUp, &random);
    const std::int64_t atStart = scoreOf(part.graph, order);
    Mover mover(part.graph, order);
    for (int move = 0; move < 60; ++move) {
      const std::int64_t before = scoreOf(part.graph, order);
      if (move % 3 == 0) {
        mover.rerouteFan(random.below(18), move % 2);
      } else {
        mover.reinsert(random.below(18), move % 2 == 0);
      }
      REQUIRE(scoreOf(part.graph, order) <= before);
    }
    CHECK(scoreOf(part.graph, order) < atStart);
    CHECK(countCrossings(part.graph, order).cost == crossingsByTrial(part.graph, order));
  }
}

TEST_CASE("more effort finds fewer crossings") {
  Random random(13);
  const Part part = randomPart(random, 120, 330);
  const auto crossingsAt = [&](double effort) {
    return crossingsByTrial(part.graph, findOrder(part.graph, part.layerOf, {effort, 1}, {}));
  };
  CHECK(crossingsAt(4) < crossingsAt(1));
  CHECK(crossingsAt(1) < crossingsAt(0.1));
}
