// The expression of an #if ([cpp.cond]), by precedence climbing.
#pragma once

#include <functional>
#include <string>

#include "includes/preprocessor/expander.hpp"

namespace sugi::includes {

struct Verdict {
  // False if the condition is faulty; the expander then holds the reason.
  bool holds = false;
  // The first function-like macro that was needed, is not defined, and was taken as 0.
  std::string unknownMacro;
};

// Answers __has_include, or __has_include_next.
using HeaderProbe = std::function<bool(const HeaderName& header, bool next)>;

// What `defined` says: the table, and the few names that need no definition.
bool isDefined(MacroTable& macros, std::string_view name, uint64_t hash);

Verdict evaluateCondition(Expander& input, MacroTable& macros, const HeaderProbe& probe);

}  // namespace sugi::includes
