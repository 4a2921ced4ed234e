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

// Random pieces of links between two layers, whose stations are their positions.
struct TwoLayers {
  static constexpr int kWidth = 12;

  struct Piece {
    std::array<int, 2> ends;
    int weight;
  };

  explicit TwoLayers(Random& random) : pieces(random.below(3 * kWidth)), positions(kWidth) {
    for (Piece& piece : pieces) piece = {{random.below(kWidth), random.below(kWidth)}, random.below(4)};
    std::iota(positions.begin(), positions.end(), 0);
  }

  [[nodiscard]] int crossed(int nearGap, int farGap) const {
    int weight = 0;
    for (const Piece& piece : pieces)
      weight += (piece.ends[0] < nearGap) != (piece.ends[1] < farGap) ? piece.weight : 0;
    return weight;
  }

  [[nodiscard]] std::vector<Segment> segments(int layer, Window window) const {
    std::vector<Segment> found;
    for (int position = window.first; position < window.last; ++position) {
      const std::size_t before = found.size();
      for (const Piece& piece : pieces) {
        if (piece.ends[layer] == position)
          found.push_back({piece.ends[1 - layer], static_cast<std::int16_t>(piece.weight), 0});
      }
      if (found.size() == before) found.emplace_back();
      found.back().last = 1;
    }
    return found;
  }

  std::vector<Piece> pieces;
  std::vector<int> positions;
};

Window randomWindow(Random& random, bool whole) {
  if (whole) return {0, TwoLayers::kWidth};
  const int first = random.below(TwoLayers::kWidth + 1);
  return {first, first + random.below(TwoLayers::kWidth + 1 - first)};
}

}  // namespace

TEST_CASE("a carried field equals the quadratic formula, and its origins are the rightmost best") {
  Random random(3);
  FieldCarrier carrier;
  for (int trial = 0; trial < 600; ++trial) {
    const TwoLayers layers(random);
    const Window nearWindow = randomWindow(random, trial % 2 == 0);
    const Window farWindow = randomWindow(random, trial % 2 == 0);
    std::vector<int> near(TwoLayers::kWidth + 1);
    for (int& value : near) value = random.below(20);

    std::vector<int> expected(near.size(), 1000);
    std::vector<int> expectedOrigins(farWindow.size());
    for (int j = farWindow.first; j <= farWindow.last; ++j) {
      for (int i = nearWindow.first; i <= nearWindow.last; ++i) {
        const int cost = near[i] + layers.crossed(i, j) - layers.crossed(nearWindow.first, farWindow.first);
        if (cost <= expected[j]) expectedOrigins[j - farWindow.first] = i;
        expected[j] = std::min(expected[j], cost);
      }
    }
    std::vector<int> field(near.size(), 1000);
    std::vector<int> origins(farWindow.size());
    const std::vector<Segment> back = layers.segments(0, nearWindow);
    const std::vector<Segment> ahead = layers.segments(1, farWindow);
    carrier.carry({nearWindow, back, layers.positions.data()}, near.data(),
                  {farWindow, ahead, layers.positions.data()}, field.data(), origins.data());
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

TEST_CASE("threads count the same crossings") {
  Random random(7);
  const Part part = randomPart(random, 15'000, 21'000);
  const Order order = depthFirstOrder(part.graph, part.layerOf, kDown, &random);
  const Crossings alone = countCrossings(part.graph, order);
  const Crossings shared = countCrossings(part.graph, order, Workers(2));
  CHECK(alone.cost > 0);
  CHECK(shared.cost == alone.cost);
  CHECK((shared.ofLink == alone.ofLink));
}

TEST_CASE("no move makes an order worse, however narrow its corridor, and every link stays whole") {
  Random random(11);
  for (int trial = 0; trial < 15; ++trial) {
    const Part part = randomPart(random, 18, 40);
    Order order = depthFirstOrder(part.graph, part.layerOf, kUp, &random);
    const std::int64_t atStart = scoreOf(part.graph, order);
    Mover mover(part.graph, order, evenReaches(part.graph, trial < 12 ? 1 + trial % 3 : kWholeLayers));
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
