// What must be true of every drawing, whatever was asked.
#pragma once

#include <string>
#include <vector>

#include "layout/result.hpp"

namespace sugi::testing {

struct Fault {
  std::string kind;    // such as "edge through node"
  std::string detail;  // names the parts by their numbers
};

// The first fault of each kind. Constraints that contradict each other are not checked.
std::vector<Fault> brokenInvariants(const layout::Problem& problem, const layout::Result& result);

// Likewise for what layout avoids where it can: edges behind labels or through foreign clusters, labels
// adrift.
std::vector<Fault> blemishes(const layout::Problem& problem, const layout::Result& result);

// One line for each.
std::string describe(const std::vector<Fault>& faults);

}  // namespace sugi::testing
