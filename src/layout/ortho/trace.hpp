// The first wires: each follows its guide past the same nodes, as a staircase of as few steps as come easily.
// Ensures: every wire has corners and sides. It takes near-linear time, so it is also
// all that very large graphs get. Segments may lie a hair's breadth apart, in the order that they should
// keep.
#pragma once

#include "layout/ortho/obstacles.hpp"

namespace sugi::layout::ortho {

void traceGuides(Wiring& wiring, Obstacles& obstacles);

}  // namespace sugi::layout::ortho
