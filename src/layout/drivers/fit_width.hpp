// Lays out within Settings::maxWidth, changing no more than that needs. Components go into rows, and each is
// narrowed (fit_upright.hpp). A sideways drawing gets shorter gaps between its ranks, or else is turned.
// Ensures: the drawing is within the limit, or it is the narrowest found and Result::tooWide is set.
#pragma once

#include "layout/context.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

Result arrangeWithinWidth(const Problem& problem, Context& context);

}  // namespace sugi::layout
