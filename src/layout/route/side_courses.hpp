// The edges that do not go through layers: loops, edges within a layer, and bypasses. Each places its label.
#pragma once

#include "layout/route/pen.hpp"

namespace sugi::layout::route {

void drawSideCourses(const Problem& problem, const Grid& grid, Pen& pen, Result& result);

}  // namespace sugi::layout::route
