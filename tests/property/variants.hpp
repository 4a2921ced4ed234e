// Runs a property in all four directions, with curves and right angles, with and without clusters.
#pragma once

#include "base/random.hpp"
#include "layout/support/sequences.hpp"
#include "unit/layout/plan.hpp"

namespace sugi::layout {

// A plan that is described as if it flowed downwards.
struct Variant : Plan {
  Variant(int seed, int nodeCount) : Plan(nodeCount), random(seed), clustered(seed / 8 % 2 == 1) {
    problem.settings.direction = static_cast<Direction>(seed % 4);
    if (seed / 4 % 2 == 1) problem.settings.routing = Routing::Ortho;
  }

  int from(int least, int most) { return least + random.below(most - least + 1); }

  std::vector<int> shuffled(std::vector<int> numbers) {
    for (int rest = sizeOf(numbers); rest > 1; --rest)
      std::swap(numbers[rest - 1], numbers[random.below(rest)]);
    return numbers;
  }

  // Answers the first.
  int addNodes(int count) {
    for (int added = 0; added < count; ++added) problem.nodes.emplace_back().size = {54, 36};
    return sizeOf(problem.nodes) - count;
  }

  // In the clustered variants only.
  void mayEnclose(int first, int end) {
    if (!clustered) return;
    const int number = cluster({}, {30, 15});
    for (int node = first; node < end; ++node) problem.nodes[node].cluster = number;
  }

  // Blemishes are allowed.
  void lay() {
    result = arrange(problem, {{}, {}, checkContract});
    const std::string faults = testing::describe(testing::brokenInvariants(problem, result));
    INFO(faults);
    REQUIRE(faults.empty());
  }

  [[nodiscard]] bool isOrtho() const { return problem.settings.routing == Routing::Ortho; }
  [[nodiscard]] Axis flow() const { return problem.settings.direction >= Direction::LeftToRight ? kX : kY; }
  [[nodiscard]] double along(Point point) const {
    return coordinate(point, flow()) * (static_cast<int>(problem.settings.direction) % 2 == 0 ? 1 : -1);
  }
  [[nodiscard]] double across(Point point) const { return coordinate(point, other(flow())); }
  [[nodiscard]] double along(int node) const { return along(result.nodes[node].centre); }
  [[nodiscard]] double across(int node) const { return across(result.nodes[node].centre); }

  [[nodiscard]] std::vector<Point> line(int e) const {
    std::vector<Point> points;
    flattenRoute(result, result.edges[e], 0.1, points);
    return points;
  }

  Random random;
  bool clustered;
};

template <class Property>
void forEachVariant(int nodeCount, Property property) {
  for (int seed = 0; seed < 64; ++seed) {
    INFO("seed " << seed);
    Variant variant(seed, nodeCount);
    property(variant);
  }
}

}  // namespace sugi::layout
