#include "layout/order/search.hpp"

#include <numeric>

#include "layout/order/crossings.hpp"
#include "layout/order/graph_builder.hpp"
#include "layout/order/initial.hpp"
#include "layout/order/reinserter.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace sugi::layout;
using namespace sugi::layout::order;

namespace {

Cancellation never;

// Edges run from lower numbers to higher ones, and every node is connected.
Component randomComponent(Random& random, int nodeCount, int edgeCount) {
  Problem problem;
  problem.nodes.resize(nodeCount);
  problem.edges.resize(edgeCount);
  for (int index = 0; index < edgeCount; ++index) {
    Edge& edge = problem.edges[index];
    edge.head.node = index + 1 < nodeCount ? index + 1 : 1 + random.below(nodeCount - 1);
    edge.tail.node = random.below(edge.head.node);
  }
  Ordering ordering;
  ordering.bypasses.resize(edgeCount);
  Component whole;
  forEachComponent(problem, rankNodes(problem, nullptr, never), {}, ordering,
                   [&](const Component& component) { whole = component; });
  return whole;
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
    std::vector<std::array<std::int64_t, 3>> segments;
    for (int link = 0; link < sizeOf(graph.links); ++link) {
      const auto [upper, lower] = graph.links[link].end;
      if (order.layerOf[upper] > layer || order.layerOf[lower] <= layer) continue;
      segments.push_back({positionOf(link, layer), positionOf(link, layer + 1), graph.links[link].weight});
    }
    for (const auto& a : segments) {
      for (const auto& b : segments) cost += a[0] < b[0] && a[1] > b[1] ? a[2] * b[2] : 0;
    }
  }
  return cost;
}

std::int64_t scoreOf(const Graph& graph, const Order& order) {
  std::int64_t score = countCrossings(graph, order).cost;
  for (const Link& link : graph.links)
    score += std::int64_t{kSpanCost} * link.spanWeight * order.spanOf(link);
  return score;
}

// Random segments of links between two layers, whose ids are their positions.
struct TwoLayers {
  static constexpr int kWidth = 12;

  struct Piece {
    std::array<int, 2> ends;
    int weight;
  };

  explicit TwoLayers(Random& random) : segments(random.below(3 * kWidth)), positions(kWidth) {
    for (Piece& segment : segments) segment = {{random.below(kWidth), random.below(kWidth)}, random.below(4)};
    std::iota(positions.begin(), positions.end(), 0);
  }

  [[nodiscard]] int crossed(int nearGap, int farGap) const {
    int weight = 0;
    for (const Piece& segment : segments)
      weight += (segment.ends[0] < nearGap) != (segment.ends[1] < farGap) ? segment.weight : 0;
    return weight;
  }

  [[nodiscard]] std::vector<Segment> segmentsOf(int layer, Window window) const {
    std::vector<Segment> found;
    for (int position = window.first; position < window.last; ++position) {
      const std::size_t before = found.size();
      for (const Piece& segment : segments) {
        if (segment.ends[layer] == position)
          found.push_back({segment.ends[1 - layer], static_cast<std::int16_t>(segment.weight), 0});
      }
      if (found.size() == before) found.emplace_back();
      found.back().last = 1;
    }
    return found;
  }

  std::vector<Piece> segments;
  std::vector<int> positions;
};

Window randomWindow(Random& random, bool whole) {
  if (whole) return {0, TwoLayers::kWidth};
  const int first = random.below(TwoLayers::kWidth + 1);
  return {first, first + random.below(TwoLayers::kWidth + 1 - first)};
}

}  // namespace

TEST_CASE("a propagated cost vector equals the quadratic formula, and its origins are the rightmost best") {
  Random random(3);
  CostPropagator propagator;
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
    std::vector<int> linkCosts(near.size(), 1000);
    std::vector<int> origins(farWindow.size());
    const std::vector<Segment> back = layers.segmentsOf(0, nearWindow);
    const std::vector<Segment> ahead = layers.segmentsOf(1, farWindow);
    propagator.propagate({nearWindow, back, layers.positions.data()}, near.data(),
                         {farWindow, ahead, layers.positions.data()}, linkCosts.data(), origins.data());
    CHECK(linkCosts == expected);
    CHECK(origins == expectedOrigins);
  }
}

TEST_CASE("the vector kernel agrees with the scalar one, on windows and costs of any size") {
  Random random(4);
  CostPropagator propagator;
  for (int trial = 0; trial < 400; ++trial) {
    const int width = 2 + random.below(trial % 20 == 0 ? 3000 : 120);
    const int heaviest = trial % 7 == 0 ? 800 : 9;
    const auto randomRange = [&] {
      const int first = random.below(width);
      return trial % 2 == 0 ? Window{0, width} : Window{first, first + random.below(width - first + 1)};
    };
    const Both<Vertical, Window> windows{{randomRange(), randomRange()}};
    Both<Vertical, std::vector<std::vector<Segment>>> ofPosition;
    ofPosition.fill(std::vector<std::vector<Segment>>(width, {{0, 0, 0}}));
    for (int link = 0; link < 2 * width; ++link) {
      const int upper = random.below(width);
      const int lower = std::clamp(upper + random.below(41) - 20, 0, width - 1);
      const auto weight = static_cast<std::int16_t>(random.below(heaviest));
      ofPosition[kUp][upper].push_back({lower, weight, 0});
      ofPosition[kDown][lower].push_back({upper, weight, 0});
    }
    Both<Vertical, std::vector<Segment>> segments;
    for (const Vertical side : {kUp, kDown}) {
      for (int position = windows[side].first; position < windows[side].last; ++position) {
        segments[side].insert(segments[side].end(), ofPosition[side][position].begin(),
                              ofPosition[side][position].end());
        segments[side].back().last = 1;
      }
    }
    std::vector<int> near(width + 1);
    for (int& cost : near) cost = random.below(trial % 11 == 0 ? 1'000'000 : 60) - 30;

    const std::vector<int> positions = numbersBelow(width);
    const Strip back{windows[kUp], segments[kUp], positions.data()};
    const Strip ahead{windows[kDown], segments[kDown], positions.data()};
    std::array<std::vector<int>, 2> costs{near, near};
    std::array<std::vector<int>, 2> origins;
    origins.fill(std::vector<int>(windows[kDown].size()));
    propagator.propagate(back, near.data(), ahead, costs[0].data(), origins[0].data());
    propagator.propagateScalar(back, near.data(), ahead, costs[1].data(), origins[1].data());
    REQUIRE((costs[0] == costs[1]));
    REQUIRE((origins[0] == origins[1]));

    const int point = random.below(width);
    propagator.start(ahead, point, point + 1, costs[0].data());
    CostPropagator::startScalar(ahead, point, point + 1, costs[1].data());
    REQUIRE((costs[0] == costs[1]));
  }
}

TEST_CASE("crossings are counted as by trying every pair") {
  Random random(5);
  for (int trial = 0; trial < 20; ++trial) {
    const Component component = randomComponent(random, 15, 35);
    const Order order = depthFirstOrder(component.graph, component.layerOf, kDown, &random);
    const Crossings crossings = countCrossings(component.graph, order);
    CHECK(crossings.cost == crossingsByTrial(component.graph, order));
    CHECK(std::accumulate(crossings.ofLink.begin(), crossings.ofLink.end(), std::int64_t{0}) ==
          2 * crossings.cost);
  }
}

TEST_CASE("threads count the same crossings") {
  Random random(7);
  const Component component = randomComponent(random, 15'000, 21'000);
  const Order order = depthFirstOrder(component.graph, component.layerOf, kDown, &random);
  const Crossings alone = countCrossings(component.graph, order);
  const Crossings shared = countCrossings(component.graph, order, Workers(2));
  CHECK(alone.cost > 0);
  CHECK(shared.cost == alone.cost);
  CHECK((shared.ofLink == alone.ofLink));
}

TEST_CASE("no move makes an order worse, however narrow its window, and every link stays whole") {
  Random random(11);
  for (int trial = 0; trial < 15; ++trial) {
    const Component component = randomComponent(random, 18, 40);
    Order order = depthFirstOrder(component.graph, component.layerOf, kUp, &random);
    const std::int64_t atStart = scoreOf(component.graph, order);
    Reinserter reinserter(component.graph, order,
                          evenRadii(component.graph, trial < 12 ? 1 + trial % 3 : kWholeLayers), never);
    for (int move = 0; move < 60; ++move) {
      const std::int64_t before = scoreOf(component.graph, order);
      if (move % 3 == 0) {
        reinserter.rerouteFan(random.below(18), move % 2 == 0 ? kDown : kUp, 1'000'000);
      } else {
        reinserter.reinsert(random.below(18), move % 2 == 0);
      }
      REQUIRE(scoreOf(component.graph, order) <= before);
    }
    CHECK(scoreOf(component.graph, order) < atStart);
    CHECK(countCrossings(component.graph, order).cost == crossingsByTrial(component.graph, order));
  }
}

TEST_CASE("more effort finds fewer crossings") {
  Random random(13);
  const Component component = randomComponent(random, 120, 330);
  Context context;
  const auto crossingsAt = [&](double effort) {
    return crossingsByTrial(component.graph,
                            findOrder(component.graph, component.layerOf, {effort, 1}, context));
  };
  CHECK(crossingsAt(4) < crossingsAt(1));
  CHECK(crossingsAt(1) < crossingsAt(0.1));
}
