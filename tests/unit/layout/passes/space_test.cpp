#include "base/random.hpp"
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
  for (int i = 0; i < 700; ++i) {
    index.add(boxes.emplace_back(anyBox()), i);
    if (random.below(5) > 0) continue;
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

TEST_CASE("the checker sees each kind of fault") {
  Sketch sketch;
  sketch.node({100, 100});
  sketch.node({120, 300});
  sketch.node({300, 200});
  sketch.edge(0, 1);
  REQUIRE(sketch.faults().empty());
  const auto sees = [&](const char* kind, auto spoil) {
    Sketch spoilt = sketch;
    spoil(spoilt.problem, spoilt.result);
    INFO(kind << " in " << spoilt.faults());
    CHECK(spoilt.faults().find(kind) != std::string::npos);
  };
  sees("not finite", [](Problem&, Result& r) { r.points[1].x = std::nan(""); });
  sees("out of bounds", [](Problem&, Result& r) { r.size.width = 310; });
  sees("node on node", [](Problem&, Result& r) { r.nodes[2].centre = {140, 90}; });
  sees("edge through node", [](Problem&, Result& r) { r.nodes[2].centre.x = 110; });
  sees("edge lost", [](Problem&, Result& r) { r.edges[0].pointCount = 0; });
  sees("end off its node", [](Problem&, Result& r) { r.nodes[1].centre.y += 5; });
  sees("end off its port", [](Problem& p, Result&) { p.edges[0].head.port = Box{10, -18, 27, 18}; });
  sees("compass", [](Problem& p, Result&) { p.edges[0].head.compass = Compass::S; });
  sees("slanted", [](Problem& p, Result&) { p.settings.routing = Routing::Ortho; });
  sees("too short", [](Problem& p, Result&) { p.edges[0].minLength = 6; });
  sees("rank group split", [](Problem& p, Result&) { p.rankGroups = {{RankKind::Same, kNone, {0, 2}}}; });
  sees("overtaken", [](Problem& p, Result&) { p.rankGroups = {{RankKind::Min, kNone, {2}}}; });
  sees("label on node", [](Problem& p, Result& r) {
    p.edges[0].label = {20, 10};
    r.edges[0].label = r.nodes[2].centre;
  });
  sketch.cluster({200, 140, 400, 250}, {2}, {40, 10});
  sees("stranger", [](Problem&, Result& r) { r.clusters[0].box = {50, 90, 400, 250}; });
  sees("outside its cluster", [](Problem&, Result& r) { r.clusters[0].box.right = 310; });
  sees("edge through title", [](Problem&, Result& r) { r.clusters[0].title.x = 110; });
}
