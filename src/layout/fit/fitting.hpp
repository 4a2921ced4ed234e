// Lays out within Settings::maxWidth, changing no more than that needs. Loose parts go into rows, and each is
// narrowed (narrowing.hpp). A sideways flow gets shorter gaps between its ranks, or else is turned.
// Ensures: the drawing is within the limit, or it is the narrowest found and Result::tooWide is set.
#pragma once

#include "layout/result.hpp"

namespace sugi::layout::fit {

Result arrangeWithinWidth(const Problem& problem, const Hooks& hooks);

}  // namespace sugi::layout::fit
