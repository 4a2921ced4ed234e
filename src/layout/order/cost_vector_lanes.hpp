// Propagates a cost vector with AVX2, to the same result as the scalar kernel in cost_vector.cpp.
//
// The scalar kernel does least work, but its branches cannot be foreseen. This one tries many near gaps for
// sixteen far gaps at once, with no branch. Origins never fall from left to right, so a first scan for every
// fifteenth far gap leaves each block of far gaps a short range of its own (Aggarwal et al. 1987).
#pragma once

#include <vector>

namespace sugi::layout::order {

struct Strip;

class LanePropagator {
 public:
  // As in CostPropagator. They do nothing and answer false on a processor without AVX2, or if the numbers are
  // too large for its lanes.
  bool start(const Strip& strip, int firstNotLeft, int firstRight, int* linkCosts);
  bool propagate(const Strip& back, const int* nearCosts, const Strip& ahead, int* linkCosts, int* origins);

 private:
  std::vector<int> scratch_;
};

}  // namespace sugi::layout::order
