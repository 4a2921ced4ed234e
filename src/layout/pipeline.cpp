#include "layout/pipeline.hpp"

#include "layout/frame.hpp"
#include "layout/grid/side_room.hpp"
#include "layout/labels/outer_labels.hpp"
#include "layout/ortho/router.hpp"
#include "layout/pack/components.hpp"
#include "layout/place/placement.hpp"
#include "layout/repair/repair.hpp"
#include "layout/route/routing.hpp"

namespace sugi::layout {
namespace {

void finishPhase(const Hooks& hooks, const char* phase) {
  if (hooks.phaseDone) hooks.phaseDone(phase);
  if (hooks.cancelled && hooks.cancelled()) throw Cancelled();
}

// The phases of Sugiyama, Tagawa and Toda (1981), from top to bottom.
Result arrangeUpright(const Problem& problem, const Hooks& hooks) {
  const Ranking ranking = rankNodes(problem);
  finishPhase(hooks, "rank");
  const Arrangement arrangement = orderLayers(problem, ranking, hooks);
  finishPhase(hooks, "order");
  Grid grid = buildGrid(problem, arrangement);
  reserveSideRoom(problem, grid);
  placeGrid(problem, grid, {});
  finishPhase(hooks, "place");
  return routeEdges(problem, grid);
}

Result arrangeWhole(const Problem& problem, const Hooks& hooks) {
  const Settings& settings = problem.settings;
  Result result = settings.flow == Flow::TopToBottom ? arrangeUpright(problem, hooks)
                                                     : arrangeUpright(turnedUpright(problem), hooks);
  turnBack(result);
  repairRoutes(problem, result);
  if (settings.routing == Routing::Ortho) routeOrthogonally(problem, result);
  placeOuterLabels(problem, result);
  if (settings.routing == Routing::None) {
    for (RoutedEdge& edge : result.edges) edge.pointCount = 0;
  }
  fitBounds(problem, result);
  finishPhase(hooks, "route");
  return result;
}

}  // namespace

Result arrange(const Problem& problem, const Hooks& hooks) {
  if (!problem.settings.packing.enabled) return arrangeWhole(problem, hooks);
  return arrangePacked(problem, [&](const Problem& part) { return arrangeWhole(part, hooks); });
}

}  // namespace sugi::layout
