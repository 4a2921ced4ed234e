// Routes every edge again with horizontal and vertical segments, if the author asks and it is not so already.
// Requires: a placement, and a route for each edge to guide the new one.
// Ensures: orthogonal routes that keep their ports and pass round nodes, with room for labels.
#pragma once

#include "base/cancellation.hpp"
#include "layout/geometry/routes.hpp"

namespace sugi::layout {

void routeOrthogonally(const Problem& problem, const Placement& placement, Routes& routes,
                       Cancellation& cancellation);

}  // namespace sugi::layout
