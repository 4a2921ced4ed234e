#include "layout/pipeline.hpp"

#include "layout/check/contracts.hpp"
#include "layout/labels/placer.hpp"
#include "layout/place/placement.hpp"
#include "layout/place/x.hpp"
#include "layout/place/y.hpp"
#include "layout/route/curves.hpp"
#include "layout/route/free/router.hpp"
#include "layout/route/layered/router.hpp"
#include "layout/route/ortho/router.hpp"
#include "layout/transform/direction.hpp"
#include "layout/transform/normalise.hpp"

namespace sugi::layout {
namespace {

void run(Pass pass, State& s, Context& context) {
  const Problem& asked = *s.problem;
  const Problem& upright = s.upright();
  const PreviousLayout* previous = s.previous.get();
  const auto& [rows, buses, place] = s.options;
  Cancellation& stop = context.cancellation;
  // clang-format off
  switch (pass) {
    case Pass::Upright:      s.turned = turnUpright(asked, stop); s.previous = PreviousLayout::of(asked); break;
    case Pass::Rank:         s.ranking = rankNodes(upright, previous, stop); break;
    case Pass::Fold:         if (rows) s.folding = foldRanks(upright, previous, *rows, buses, s.ranking, stop); break;
    case Pass::Bundle:       s.bundles = bundleEdges(upright, s.ranking, buses, stop); break;
    case Pass::Order:        s.ordering = orderLayers(upright, s.ranking, s.bundles, previous, place, context); break;
    case Pass::Layer:        s.graph = buildLayeredGraph(upright, s.ordering, s.bundles, stop); break;
    case Pass::AssignX:      assignX(upright, s.bundles, previous, place, s.graph, stop); break;
    case Pass::Channels:     s.channels = planChannels(upright, s.graph, s.bundles, place, stop); break;
    case Pass::AssignY:      assignY(upright, s.channels, s.graph, stop); break;
    case Pass::Place:        s.placement = finishPlacement(upright, s.channels, s.graph, stop); break;
    case Pass::RouteLayered: s.routes = routeLayered(upright, s.graph, s.channels, stop); break;
    case Pass::TurnBack:     turnBack(asked.settings.direction, s.placement, s.routes, stop); break;
    case Pass::RouteFree:    routeFree(asked, s.placement, s.routes, stop); break;
    case Pass::Ortho:        routeOrthogonally(asked, s.placement, s.routes, stop); break;
    case Pass::Curves:       s.result = makeCurves(asked, s.placement, s.routes, stop); break;
    case Pass::Labels:       placeLabels(asked, s.placement, s.result, stop); break;
    case Pass::Normalise:    normalise(asked, s.result, stop); break;
  }
  // clang-format on
}

}  // namespace

void runThrough(Pass last, State& state, Context& context) {
  while (state.passesDone <= static_cast<int>(last)) {
    const auto pass = static_cast<Pass>(state.passesDone++);
    run(pass, state, context);
#ifndef NDEBUG
    checkContract(pass, state);
#endif
    if (context.observer) context.observer(pass, state);
    context.cancellation.poll();
  }
}

Result finish(State state, Context& context) {
  runThrough(Pass::RouteLayered, state, context);
  state.ordering = {};  // no later pass knows of layers, and the curves need the memory
  state.graph = {};
  runThrough(Pass::Normalise, state, context);
  return std::move(state.result);
}

}  // namespace sugi::layout
