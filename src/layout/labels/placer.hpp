// Places every label. An edge's main label starts from the room that was kept for it, and moves sideways,
// next to its edge. Titles slide out of the way of edges. The other labels get no room of their own.
// Requires: the curves.
// Ensures: every label is beside its owner, on no node, title or other label, and off the edges if it can be.
// Where it cannot, Result::covers says so.
#pragma once

#include "base/cancellation.hpp"
#include "layout/geometry/placement.hpp"

namespace sugi::layout {

void placeLabels(const Problem& problem, const Placement& placement, Result& result,
                 Cancellation& cancellation);

}  // namespace sugi::layout
