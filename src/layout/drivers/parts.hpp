// Lays out alone what is docked, and what a cluster with a direction of its own holds. The latter is one box
// in the part around it. Edges that leave
// their part, and border edges, are routed once all is in place.
#pragma once

#include <functional>

#include "layout/context.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

// The problem has no stand-ins, and a node in every cluster that is to be drawn.
Result arrangeInParts(Problem problem, const std::function<Result(const Problem&)>& arrangeOne,
                      Context& context);

}  // namespace sugi::layout
