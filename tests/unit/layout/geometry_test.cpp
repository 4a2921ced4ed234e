#include "base/random.hpp"
#include "layout/geometry/funnel.hpp"
#include "layout/geometry/obstacles.hpp"
#include "layout/geometry/terminal.hpp"
#include "sketch.hpp"

using namespace sugi;
using namespace sugi::layout;

TEST_CASE("the index finds what a search of every box finds, while it grows") {
  Random random(1);
  const auto anyBox = [&] {
    const Point corner{1.0 * random.below(500), 1.0 * random.below(500)};
    const double thin = random.below(10);
    const double wide = random.below(200);
    return spanned(corner, corner + (random.below(2) == 0 ? Point{thin, wide} : Point{wide, thin}));
  };
  BoxIndex index;
  std::vector<Box> boxes;
  for (int i = 0; i < 3000; ++i) {
    index.add(boxes.emplace_back(anyBox()), i);
    if (random.below(2) > 0) continue;
    const Box area = anyBox();
    std::vector<int> expected;
    for (int id = 0; id <= i; ++id) {
      if (meet(boxes[id], area)) expected.push_back(id);
    }
    std::vector<int> found;
    index.each(area, [&](const Box&, int id) { found.push_back(id); });
    std::sort(found.begin(), found.end());
    REQUIRE(found == expected);
  }
}

TEST_CASE("a query of the index may run within another") {
  BoxIndex index;
  for (int i = 0; i < 200; ++i) index.add({200.0 - i, 0, 201.0 - i, 1}, i);
  int pairs = 0;
  index.each(Box{0, 0, 300, 1},
             [&](const Box& box, int) { index.each(box, [&](const Box&, int) { ++pairs; }); });
  CHECK(pairs == 3 * 200 - 2);
}

TEST_CASE("the index of segments finds just the pieces of a flattened curve that meet an area") {
  Cancellation never;
  SegmentIndex index(1, never);
  std::vector<Point> line;
  for (int at = 0; at <= 10; ++at) line.push_back({10.0 * at, 10.0 * at});
  index.setFlattened(0, line);
  std::vector<double> starts;
  const auto note = [&](const Box&, const SegmentIndex::Part& part) {
    starts.push_back(part.from.x);
    return false;
  };
  index.any(Box{25, 0, 100, 55}, note);
  CHECK(starts == std::vector<double>{20, 30, 40, 50});
}

TEST_CASE("a stroke meets just the boxes that its segment comes near") {
  Random random(2);
  const auto anyPoint = [&] { return Point{random.below(4000) / 40.0 + 0.001, random.below(4000) / 40.0}; };
  for (int trial = 0; trial < 2000; ++trial) {
    const Stroke stroke(anyPoint(), anyPoint(), 2.013);
    const Box box = spanned(anyPoint(), anyPoint());
    REQUIRE(meet(box, stroke) == segmentMeets(stroke.from, stroke.to, grown(box, stroke.margin)));
  }
}

TEST_CASE("the index of segments forgets an edge's former route") {
  Cancellation never;
  SegmentIndex index(1, never);
  index.set(0, std::vector<Point>{{0, 0}, {10, 0}});
  index.set(0, std::vector<Point>{{0, 50}, {10, 50}});
  const auto always = [](const Box&, const SegmentIndex::Part&) { return true; };
  CHECK_FALSE(index.any(Box{0, -1, 10, 1}, always));
  CHECK(index.any(Box{0, 49, 10, 51}, always));
}

TEST_CASE("the shortest line bends only at the posts that are in its way") {
  const std::vector<Portal> portals{
      {{-5, 20}, {}, -1}, {{30, 40}, {}, -1}, {{90, 60}, {}, 1}, {{-10, 80}, {}, 1}};
  std::vector<Point> bends;
  shortestPath({0, 0}, portals, {0, 100}, bends);
  CHECK(bends == std::vector<Point>{{30, 40}, {-10, 80}});
}

TEST_CASE("a port is open on the sides that it lies on, or else on the nearest") {
  Sketch sketch;
  const int table = sketch.node({200, 200}, {200, 200});
  Edge& edge = sketch.edge(table, sketch.node({200, 500}));
  edge.tail.port = Box{-100, -10, 100, 10};
  Terminal terminal = terminalOf(sketch.problem, sketch.placement, edge, kFirst);
  CHECK(terminal.open == std::array{true, false, true, false});
  CHECK_FALSE(terminal.buried);

  edge.tail.port = Box{-10, 50, 10, 70};
  terminal = terminalOf(sketch.problem, sketch.placement, edge, kFirst);
  CHECK(terminal.open == std::array{false, true, false, false});
  CHECK(terminal.buried);
}
