// The headers that "#include MACRO" may name: one for each definition that its undecided macros may have.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "includes/preprocessor/expander.hpp"
#include "includes/preprocessor/undecided.hpp"

namespace sugi::includes {

struct NamedHeader {
  HeaderName header;
  std::string condition{};
};

struct ComputedNames {
  std::vector<NamedHeader> headers;
  // Why some definitions give no name; else empty.
  std::string fault;
  bool metLimit = false;
  // There were more combinations of definitions than tries.
  bool isIncomplete = false;
  int64_t spent = 0;
};

// Expands `text` at most `tries` times, each within `budget`. The macros are as before when it returns.
ComputedNames computeNames(std::string_view text, Expander::Place place, MacroTable& macros,
                           const UndecidedBranches& undecided, int tries, int64_t budget);

}  // namespace sugi::includes
