// Places every label. An edge's main label starts from the room that was kept for it, and moves up to its
// edge. The others get no room of their own.
// Requires: the curves.
// Ensures: every label is beside its owner, on no node, title or other label, and off the edges if it can be.
#pragma once

#include "base/cancellation.hpp"
#include "layout/geometry/placement.hpp"

namespace sugi::layout {

void placeLabels(const Problem& problem, const Placement& placement, Result& result,
                 Cancellation& cancellation);

}  // namespace sugi::layout
