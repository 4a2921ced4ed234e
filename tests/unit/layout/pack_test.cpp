#include "layout/drivers/pack.hpp"
#include "layout/drivers/subproblems.hpp"
#include "sketch.hpp"

using namespace sugi;
using namespace sugi::layout;

namespace {

Problem looseNodes(const std::vector<Size>& sizes) {
  Problem problem;
  for (const Size size : sizes) problem.nodes.emplace_back().size = size;
  return problem;
}

Result pack(const Problem& problem) {
  Result result = arrangePacked(problem, [](const Problem& component) {
    Result drawing;
    drawing.size = component.nodes.at(0).size;
    drawing.nodes = {{{drawing.size.width / 2, drawing.size.height / 2}, {}}};
    return drawing;
  });
  REQUIRE(testing::describe(testing::brokenInvariants(problem, result)).empty());
  return result;
}

}  // namespace

TEST_CASE("edges, clusters and rank groups hold a component together") {
  Problem whole = looseNodes(std::vector<Size>(7));
  whole.clusters.resize(3);  // the first stays empty
  whole.clusters[2].parent = 1;
  whole.nodes[1].cluster = 1;
  whole.nodes[4].cluster = 2;
  whole.rankGroups.push_back({RankKind::Same, kNone, {2, 5}});
  Edge& edge = whole.edges.emplace_back();
  edge.tail.node = 6;
  edge.head.node = 4;
  edge.head.cluster = 2;

  const Subproblems components(whole);
  REQUIRE(components.count() == 4);
  const Problem component = components.extract(1, {});
  REQUIRE(component.nodes.size() == 3);
  CHECK(component.clusters.at(1).parent == 0);
  CHECK(component.edges.at(0).tail.node == 2);
  CHECK(component.edges.at(0).head.cluster == 1);
  CHECK(components.extract(2, {}).rankGroups.at(0).nodes == std::vector<int>{0, 1});
}

TEST_CASE("components fill rows within the width limit, in input order") {
  Problem problem = looseNodes(std::vector<Size>(7, {100, 20}));
  problem.settings.maxWidth = 336;
  const Result result = pack(problem);
  CHECK(result.size.width == 336);
  CHECK((result.nodes[2].centre == Point{286, 10}));
  CHECK((result.nodes[3].centre == Point{50, 66}));
}

TEST_CASE("small components fill the room beside a tall one") {
  std::vector<Size> sizes(13, {40, 40});
  sizes[5] = {100, 300};
  Problem problem = looseNodes(sizes);
  problem.settings.packing.enabled = true;
  const Result result = pack(problem);
  CHECK(result.size.height == 300);
  CHECK(result.size.width <= 400);
}

TEST_CASE("a grid runs by rows or by columns") {
  Problem problem = looseNodes({{10, 10}, {30, 30}, {10, 10}});
  problem.settings.packing = {true, 5, true, false, 2};
  CHECK((pack(problem).nodes[2].centre == Point{5, 45}));
  problem.settings.packing.columnMajor = true;
  CHECK((pack(problem).nodes[2].centre == Point{45, 5}));
}
