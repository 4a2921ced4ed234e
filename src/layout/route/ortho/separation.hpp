// Spreads neighbours along one axis without changing the order of any two that lie abreast.
#pragma once

#include <span>
#include <vector>

#include "base/cancellation.hpp"
#include "layout/sides.hpp"

namespace sugi::layout::ortho {

struct Variable {
  double at;
  double target;
  Interval limits;   // never passed; they hold `at`
  Interval comfort;  // passed only for want of room
};

// The shape of a variable, or a part of it.
struct Footprint {
  int variable;
  Interval span;       // along the other axis
  Interval thickness;  // relative to the variable's place
  double gap;          // wanted from others; the smaller of two counts
  int plane = 0;       // 0 or 1; footprints in different planes ignore each other
};

// Each variable as near its target as the gaps allow. Where room is short, gaps shrink in proportion.

std::vector<double> separate(std::vector<Variable> variables, std::span<const Footprint> footprints,
                             Cancellation& cancellation);

}  // namespace sugi::layout::ortho
