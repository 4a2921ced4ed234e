// The steps by which orthogonal routes are made and improved.
#pragma once

#include "layout/route/ortho/ortho_routes.hpp"

namespace sugi::layout::ortho {

// The first routes: each follows its guide past the same nodes, as a staircase of as few steps as come
// easily. It takes near-linear time, so it is also all that very large graphs get. Segments may lie a hair's
// breadth apart, in the order that they should keep.
void traceGuides(OrthoRoutes& all, const Routes& guides);

// Edges with a common end (samehead, sametail) turn off it at one level, where nothing is in the way.
void joinBars(OrthoRoutes& all);

// Sets parallel segments apart, spreads ends along their sides and centres steps between their obstacles
// (Wybrow, Marriott, Stuckey 2009). Nothing changes places with anything, so no crossing comes or goes.
void nudge(OrthoRoutes& all, Axis axis);

// Lays one route at a time the cheapest way among the others, by length, bends and crossings: the faulty
// ones, then the rest from the shortest up, while `budget` lasts. Answers whether any route changed.
bool rerouteRoutes(OrthoRoutes& all, std::int64_t& budget);

}  // namespace sugi::layout::ortho
