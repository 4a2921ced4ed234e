// The one entry to layout.
#pragma once

#include "base/cancellation.hpp"
#include "layout/problem.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

Result arrange(const Problem& problem, const Hooks& hooks = {});

}  // namespace sugi::layout
