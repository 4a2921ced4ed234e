// Redraws every edge with level and upright pieces.
// Requires: a finished drawing, whose routes guide the new ones.
// Ensures: routes of straight cubics that keep their ports and pass round nodes and titles, with each
// Edge::label beside its own. Nodes and clusters stay; routes and labels may reach outside Result::size.
#pragma once

#include "layout/problem.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

void routeOrthogonally(const Problem& problem, Result& result);

}  // namespace sugi::layout
