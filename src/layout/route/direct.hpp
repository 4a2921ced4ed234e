// First routes among given boxes, in place of those that layers would give: the author's own curves, loops
// beside their nodes, and straight lines, which bow apart where they join the same two nodes.
// Requires: a placement, and Problem::given.
// Ensures: nothing but the given curves is marked clear. An edge may be left without a route.
#pragma once

#include "base/cancellation.hpp"
#include "layout/geometry/routes.hpp"

namespace sugi::layout {

void routeDirectly(const Problem& problem, Placement& placement, Routes& routes, Cancellation& cancellation);

}  // namespace sugi::layout
