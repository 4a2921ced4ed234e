#include "layout/phases.hpp"

#include "layout/frame.hpp"
#include "layout/grid/side_room.hpp"
#include "layout/labels/outer_labels.hpp"
#include "layout/like/order.hpp"
#include "layout/like/places.hpp"
#include "layout/like/ranks.hpp"
#include "layout/ortho/router.hpp"
#include "layout/pipeline.hpp"
#include "layout/repair/repair.hpp"
#include "layout/route/routing.hpp"

namespace sugi::layout {

Phases::Phases(const Problem& problem, const Hooks& hooks) : problem_(problem), hooks_(hooks) {
  if (problem.settings.direction != Direction::TopToBottom) turned_ = turnedUpright(problem);
  if (like::Memory::isAskedFor(problem)) memory_.emplace(problem);
}

Ranking Phases::rank() const {
  Ranking ranking = memory_ ? like::rankAsBefore(upright(), *memory_) : rankNodes(upright());
  done("rank");
  return ranking;
}

Arrangement Phases::order(const Ranking& ranking) const {
  Arrangement arrangement = memory_ ? like::orderAsBefore(upright(), *memory_, ranking, hooks_)
                                    : orderLayers(upright(), ranking, hooks_);
  done("order");
  return arrangement;
}

Grid Phases::grid(const Arrangement& arrangement, const Trunks* trunks) const {
  Grid grid = buildGrid(upright(), arrangement, trunks);
  reserveSideRoom(upright(), grid);
  return grid;
}

Result Phases::route(Grid grid, const Room& room) const {
  placeGrid(upright(), grid, room);
  if (memory_ && room.frame == 0) like::holdPlaces(upright(), *memory_, grid, room);
  done("place");
  return routeEdges(upright(), grid);
}

Result Phases::finish(Result result, bool square) const {
  const Routing routing = problem_.settings.routing;
  turnBack(result);
  repairRoutes(problem_, result);
  if (routing == Routing::Ortho && !square) routeOrthogonally(problem_, result);
  placeOuterLabels(problem_, result);
  if (routing == Routing::None) {
    for (RoutedEdge& edge : result.edges) edge.pointCount = 0;
  }
  fitBounds(problem_, result);
  done("route");
  return result;
}

void Phases::done(const char* phase) const {
  if (hooks_.phaseDone) hooks_.phaseDone(phase);
  if (hooks_.cancelled && hooks_.cancelled()) throw Cancelled();
}

}  // namespace sugi::layout
