// The first wires: each follows its guide past the same nodes, as a staircase of as few steps as come easily.
// Ensures: every wire has corners and sides, and passes its label. It takes near-linear time, so it is also
// all that very large graphs get. Segments may lie a hair's breadth apart, in the order that they should
// keep.
#pragma once

#include "layout/ortho/wiring.hpp"

namespace sugi::layout::ortho {

void traceGuides(Wiring& wiring);

}  // namespace sugi::layout::ortho
