// Routes edges among given boxes, without layers: those that have no route, and those whose route runs
// through something that their first router could not see, such as a label or a foreign cluster.
// Requires: a placement.
// Ensures: no route is missing. Where there is a way and the work lasts, a visible curve or polyline passes
// through no other node, and is marked clear.
#pragma once

#include "base/cancellation.hpp"
#include "layout/geometry/routes.hpp"

namespace sugi::layout {

void routeFree(const Problem& problem, const Placement& placement, Routes& routes,
               Cancellation& cancellation);

}  // namespace sugi::layout
