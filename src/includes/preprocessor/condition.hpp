// The expression of an #if ([cpp.cond]), by precedence climbing. Its logic is Kleene's, with three values.
#pragma once

#include <string>

#include "includes/preprocessor/expander.hpp"

namespace sugi::includes {

enum class Truth : uint8_t { False, True, Undecided };

struct Verdict {
  // False if the condition is faulty; the expander then holds the reason.
  Truth holds = Truth::False;
  // The first function-like macro that was needed, is not defined, and was taken as 0.
  std::string unknownMacro;
};

// What a condition needs to know besides macros.
class ConditionHost {
 public:
  // __has_include, or __has_include_next.
  virtual Truth hasInclude(const HeaderName& header, bool next) = 0;
  // __has_builtin and its kind.
  virtual uint64_t ask(std::string_view name, const std::string& argument) = 0;
  virtual bool hasTrueKeyword() const = 0;

 protected:
  ~ConditionHost() = default;
};

// What `defined` says: the table, and the few names that need no definition.
Truth isDefined(MacroTable& macros, std::string_view name, uint64_t hash);

Verdict evaluateCondition(Expander& input, MacroTable& macros, ConditionHost& host);

}  // namespace sugi::includes
