// Runs the directives of one translation unit, as phase 4 does, and notes what includes what.
#pragma once

#include <cstdint>
#include <vector>

#include "includes/project/configurations.hpp"

namespace sugi::includes {

struct PreprocessorSettings {
  bool allBranches = false;
  int64_t steps = 0;
};

// The includes that ran in project files, in order and with repeats. System headers are read, where they are
// found, for their macros alone.
std::vector<Inclusion> preprocess(const Location& start, const Configuration& configuration, Sources& sources,
                                  HeaderSearch& search, PreprocessorSettings settings);

}  // namespace sugi::includes
