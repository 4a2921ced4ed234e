// The checks can fail.
#include "plan.hpp"
#include "sketch.hpp"

using namespace sugi;
using namespace sugi::layout;

TEST_CASE("the contract of each pass sees a state that breaks it") {
  Plan plan(6, {{0, 1}, {0, 2}, {1, 3}, {0, 3}, {4, 1}, {4, 2}});
  plan.cluster({5});
  Options options;
  const auto sees = [&](Pass pass, const char* promise, auto spoil) {
    State state = plan.after(pass, options);
    spoil(state);
    CHECK_THROWS_WITH(checkContract(pass, state), Catch::Contains(promise));
  };
  Problem negative = plan.problem;
  negative.nodes[0].size.width = -1;
  sees(Pass::Upright, "sizes", [&](State& s) { s.problem = &negative; });
  sees(Pass::Rank, "minimum length", [](State& s) { s.ranking.layerOf[1] = 0; });
  sees(Pass::Fold, "no layer is empty", [](State& s) { s.ranking.separations.push_back(1); });
  sees(Pass::Order, "once", [](State& s) {
    s.ordering.components[0].rows[0].push_back({EntryKind::Node, 0});
  });
  sees(Pass::Layer, "one layer", [](State& s) { s.graph.chains[1] = s.graph.chains[0]; });
  sees(Pass::AssignX, "overlaps", [](State& s) { s.graph.vertices[0].x = s.graph.vertices[1].x; });
  sees(Pass::AssignY, "as high", [](State& s) { s.graph.layers[1].y = 0; });
  sees(Pass::Place, "overlaps", [](State& s) { s.placement.nodes[1] = s.placement.nodes[2]; });
  sees(Pass::TurnBack, "in its cluster", [](State& s) { s.placement.nodes[5].y += 500; });
  sees(Pass::RouteLayered, "has a route", [](State& s) { s.routes.ofEdge[0].count = 0; });
  sees(Pass::RouteFree, "through nothing",
       [](State& s) { s.placement.nodes[4] = between(s.placement.nodes[1], s.placement.nodes[3], 0.5); });
  sees(Pass::Ortho, "orthogonal", [](State& s) { s.routes.orthogonal = true; });
  sees(Pass::Curves, "has a curve", [](State& s) { s.result.edges[0].pointCount = 3; });
  sees(Pass::Labels, "finite", [](State& s) { s.result.edges[0].label.x = std::nan(""); });
  sees(Pass::Normalise, "within", [](State& s) { s.result.size.width /= 2; });
  options = {{}, true, {1000, 0.5}};
  sees(Pass::Bundle, "one hub", [](State& s) { s.bundles.ofEdge[2] = s.bundles.ofEdge[0]; });
  sees(Pass::Channels, "do not meet", [](State& s) {
    for (Bus& bus : s.channels.buses) bus = {{}, {}, 0, 100, 0};
  });
}

TEST_CASE("the checker of whole drawings sees each kind of fault") {
  Sketch sketch;
  sketch.node({100, 100});
  sketch.node({120, 300});
  sketch.node({300, 200});
  sketch.edge(0, 1);
  sketch.draw();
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
  sketch.draw();
  sees("stranger", [](Problem&, Result& r) { r.clusters[0].box = {50, 90, 400, 250}; });
  sees("outside its cluster", [](Problem&, Result& r) { r.clusters[0].box.right = 310; });
  sees("edge seen through text", [](Problem&, Result& r) { r.clusters[0].title.x = 110; });
}
