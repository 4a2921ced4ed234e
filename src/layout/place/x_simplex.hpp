// X constraints as a linear program: the least weighted sum of horizontal distances
// (Gansner, Koutsofios, North, Vo 1993), with a price on the width.
#pragma once

#include "layout/support/x_constraints.hpp"

namespace sugi::layout {

// Keeps all constraints. Small problems are solved exactly, so that what can be straight is straight.
std::vector<double> solveX(const XConstraints& constraints, Cancellation& cancellation);

}  // namespace sugi::layout
