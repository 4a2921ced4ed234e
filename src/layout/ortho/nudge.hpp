// Moves the segments and labels of all wires along one axis (Wybrow, Marriott, Stuckey 2009).
#pragma once

#include "layout/ortho/obstacles.hpp"

namespace sugi::layout::ortho {

// Sets parallel segments apart, spreads ends along their sides and centres steps between their obstacles.
// Nothing changes places with anything, so no crossing comes or goes.
void nudge(Wiring& wiring, Obstacles& obstacles, Axis axis);

// Stretches the drawing at the empty bands that are too narrow for their wires. If it did, it answers true
// and `obstacles` is out of date.
bool widenBands(Wiring& wiring, Obstacles& obstacles, Axis axis);

}  // namespace sugi::layout::ortho
