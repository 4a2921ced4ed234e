// Checks what each pass ensures, which is what the next one requires. Builds without NDEBUG do so always.
#pragma once

#include "layout/state.hpp"

namespace sugi::layout {

// For the state just after a pass. Throws std::logic_error, with the promise that is broken.
void checkContract(Pass pass, const State& state);

}  // namespace sugi::layout
