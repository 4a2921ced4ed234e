// The last pass. Requires: a result with curves and labels.
// Ensures: all of it lies between the origin and Result::size, and touches each side of that.
#pragma once

#include "base/cancellation.hpp"
#include "layout/result.hpp"

namespace sugi::layout {

void normalise(const Problem& problem, Result& result, Cancellation& cancellation);

void translate(Result& result, Point by);

}  // namespace sugi::layout
