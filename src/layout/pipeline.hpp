// The passes of layout, after Sugiyama, Tagawa and Toda (1981).
#pragma once

#include "layout/state.hpp"

namespace sugi::layout {

// Runs those up to and including `last` that have not run yet. Throws Cancelled if the caller wants to stop.
void runThrough(Pass last, State& state, Context& context);

// Runs all that are left.
Result finish(State state, Context& context);

}  // namespace sugi::layout
