// The one entry to layout.
#pragma once

#include "layout/context.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

// Throws Cancelled if the caller wants to stop.
Result arrange(const Problem& problem, Context context = {});

}  // namespace sugi::layout
