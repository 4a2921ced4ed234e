// Runs the directives of one translation unit, as phase 4 does, and notes what includes what.
#pragma once

#include <cstdint>
#include <vector>

#include "includes/project/configurations.hpp"
#include "includes/project/known_headers.hpp"

namespace sugi::includes {

struct PreprocessorSettings {
  bool allBranches = false;
  int64_t steps = 0;
  // Nothing is undecided: what only a compiler knows is taken to be undefined.
  bool assumesNoPlatform = false;
};

struct Unit {
  // The includes that ran and concern the project, in order and with repeats.
  std::vector<Inclusion> inclusions;
  // These two are only for a scan: the includes of the project's files that never ran, and what may be added
  // to the known headers.
  std::vector<Inclusion> skipped;
  IndependentFiles independent;
};

// System headers are read, where they are found, for their macros. The scan of a tree gives `known`, and the
// result then lacks what those headers include.
Unit preprocess(const Location& start, const Setup& setup, Sources& sources, HeaderSearch& search,
                PreprocessorSettings settings, KnownHeaders* known);

}  // namespace sugi::includes
