// Turns every route into the curve that is drawn. It clips the ends, makes each bend the widest parabola that
// its legs and its neighbours allow, and leaves room for the arrowheads.
// Requires: a route for each edge.
// Ensures: a result with all but the labels in place. A curve turns no more than its route.
#pragma once

#include "base/cancellation.hpp"
#include "layout/geometry/routes.hpp"

namespace sugi::layout {

Result makeCurves(const Problem& problem, const Placement& placement, const Routes& routes,
                  Cancellation& cancellation);

}  // namespace sugi::layout
