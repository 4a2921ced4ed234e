#include "layout/support/simplex.hpp"

#include "base/random.hpp"
#include "layout/place/pooling.hpp"
#include "layout/route/rounding.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

using Values = std::vector<std::int64_t>;

std::int64_t costOf(const std::vector<Arc>& arcs, const Values& values) {
  std::int64_t cost = 0;
  for (const Arc& arc : arcs) {
    const std::int64_t difference = values[arc.head] - values[arc.tail];
    if (difference < arc.length && arc.penalty == kHard) return kHard;
    cost += arc.weight * difference + (difference < arc.length ? arc.penalty * (arc.length - difference) : 0);
  }
  return cost;
}

// Of four variables, the first of which may as well be 0.
std::int64_t leastCostByTrial(const std::vector<Arc>& arcs) {
  std::int64_t least = kHard;
  for (int b = -6; b <= 6; ++b) {
    for (int c = -6; c <= 6; ++c) {
      for (int d = -6; d <= 6; ++d) least = std::min(least, costOf(arcs, {0, b, c, d}));
    }
  }
  return least;
}

}  // namespace

TEST_CASE("the simplex method finds the least cost from any start") {
  Random random(7);
  for (int trial = 0; trial < 150; ++trial) {
    std::vector<Arc> arcs;
    for (int count = 0; count < 6; ++count) {
      const int tail = random.below(3);
      const int head = tail + 1 + random.below(3 - tail);
      const std::int64_t weight = random.below(5);
      arcs.push_back({tail, head, random.below(3), weight, random.below(2) == 0 ? kHard : 2 * weight});
    }
    Values values{random.below(20), random.below(20), random.below(20), random.below(20)};
    REQUIRE(minimise(arcs, values, 10'000));
    CHECK(costOf(arcs, values) == leastCostByTrial(arcs));
  }
}

TEST_CASE("the simplex method leaves the values alone when it gives up") {
  Values values{5, 3, 1};
  SECTION("constraints that contradict each other") {
    CHECK_FALSE(minimise(std::vector<Arc>{{0, 1, 1}, {1, 0, 1}}, values, 1000));
  }
  SECTION("no work allowed") {
    CHECK_FALSE(minimise(std::vector<Arc>{{0, 1, 1, 1}, {1, 2, 1, 1}}, values, 0));
  }
  CHECK(values == Values{5, 3, 1});
}

TEST_CASE("pooling gives values out of order their weighted mean") {
  place::Pooling pooling;
  for (const auto& [target, weight] : {std::pair{-9, 1}, {8, 1}, {4, 3}, {30, 1}})
    pooling.add(target, weight);
  std::vector<double> values;
  pooling.finish(0, 20, [&](int /*index*/, double value) { values.push_back(value); });
  CHECK(values == std::vector<double>{0, 5, 5, 20});
}

TEST_CASE("a string bends only at the posts that are in its way") {
  const std::vector<route::Gate> gates{
      {{-5, 20}, {}, -1}, {{30, 40}, {}, -1}, {{90, 60}, {}, 1}, {{-10, 80}, {}, 1}};
  std::vector<Point> bends;
  route::pullString({0, 0}, gates, {0, 100}, bends);
  CHECK(bends == std::vector<Point>{{30, 40}, {-10, 80}});
}

TEST_CASE("a bend is rounded until it touches the corner inside it") {
  const std::vector<Point> line{{0, 0}, {100, 0}, {100, 100}};
  const std::vector<Point> corners{{95, 5}};
  std::vector<Point> curve;
  route::roundBends(line, {{}, corners}, curve);
  REQUIRE(curve.size() == 10);
  CHECK(distance(curve[3], {80, 0}) < 1e-9);
  CHECK(distance(curve[6], {100, 20}) < 1e-9);
}
