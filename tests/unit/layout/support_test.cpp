#include "layout/support/network_simplex.hpp"

#include "base/random.hpp"
#include "layout/support/isotonic.hpp"
#include "layout/support/skyline.hpp"
#include "layout/support/tracks.hpp"
#include "support/catch.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {
Cancellation endless;
}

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
    REQUIRE(minimise(arcs, values, 10'000, endless));
    CHECK(costOf(arcs, values) == leastCostByTrial(arcs));
  }
}

TEST_CASE("the simplex method leaves the values alone when it gives up") {
  Values values{5, 3, 1};
  SECTION("constraints that contradict each other") {
    CHECK_FALSE(minimise(std::vector<Arc>{{0, 1, 1}, {1, 0, 1}}, values, 1000, endless));
  }
  SECTION("no work allowed") {
    CHECK_FALSE(minimise(std::vector<Arc>{{0, 1, 1, 1}, {1, 2, 1, 1}}, values, 0, endless));
  }
  CHECK(values == Values{5, 3, 1});
}

TEST_CASE("pooling gives values out of order their weighted mean") {
  const std::vector<IsotonicRegression::Target> targets{{-9, 1}, {8, 1}, {4 * 3, 3}, {30, 1}};
  std::vector<double> values;
  IsotonicRegression().solve(
      4, [&](int at) { return targets[at]; }, {0, 20},
      [&](int /*at*/, double value) { values.push_back(value); });
  CHECK(values == std::vector<double>{0, 5, 5, 20});
}

TEST_CASE("sorting keeps the order of equal keys, and runs are as long as they can be") {
  std::vector<int> numbers{21, 10, 25, 12, 30, 20};
  const auto tens = [](int number) { return number / 10; };
  sortBy(numbers, tens);
  std::vector<std::vector<int>> runs;
  forEachRun(numbers, tens, [&](std::span<const int> run) { runs.emplace_back(run.begin(), run.end()); });
  CHECK(runs == std::vector<std::vector<int>>{{10, 12}, {21, 25, 20}, {30}});
}

TEST_CASE("spreading keeps the gaps round the targets, and shrinks them alike where the range is short") {
  const auto spread = [](Interval range) {
    Spreader spreader;
    for (const double gap : {0, 10, 20}) spreader.add(0, 1, gap);
    std::vector<double> places;
    spreader.finish(range, [&](int, double place) { places.push_back(place); });
    return places;
  };
  CHECK(spread({-10, 100}) == std::vector<double>{-10, 0, 20});
  CHECK(spread({0, 15}) == std::vector<double>{0, 5, 15});
}

TEST_CASE("buses are stacked so that they do not cross, and share a track if they are apart") {
  Bus first{{0}, {200}, 0, 200};
  Bus second{{50}, {250}, 50, 250};
  Bus apart{{400}, {500}, 400, 500};
  std::vector<Bus*> buses{&first, &second, &apart};
  CHECK(assignTracks(buses, endless) == 2);
  CHECK(std::vector{first.track, second.track, apart.track} == std::vector{1, 0, 0});
}

TEST_CASE("a skyline answers as a plain array would") {
  Random random(9);
  for (int count = 1; count < 40; ++count) {
    Skyline skyline(count);
    std::vector<float> plain(count, 0);
    for (int step = 0; step < 60; ++step) {
      const int first = random.below(count);
      const int end = first + 1 + random.below(count - first);
      REQUIRE(skyline.highest(first, end) == *std::max_element(plain.begin() + first, plain.begin() + end));
      if (step % 2 == 1) continue;
      const auto height = static_cast<float>(step + random.below(20));
      skyline.raise(first, end, height);
      for (int at = first; at < end; ++at) plain[at] = std::max(plain[at], height);
    }
  }
}
