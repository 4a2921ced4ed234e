// Macro replacement ([cpp.replace]) in the text of an #if or an #include.
//
// Rescanning uses a stack of token lists, and a macro is disabled while its list is on that stack. Only the
// expansion of arguments recurses, to a fixed depth. Every token that is made is charged to a budget.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>

#include "includes/preprocessor/macros.hpp"
#include "includes/preprocessor/tokens.hpp"

namespace sugi::includes {

// How deep macro calls may nest in arguments, and brackets and operators in a condition.
constexpr int kDeepestNesting = 200;

struct HeaderName {
  std::string name;
  bool angled = false;
};

// The name in an include that needs no macro to give it.
std::optional<HeaderName> writtenName(std::string_view text);

class Expander {
 public:
  // Where the text stands, for __FILE__ and __LINE__.
  struct Place {
    std::string_view file;
    int line = 0;
  };

  Expander(MacroTable& macros, std::string_view text, Place place, int64_t budget);
  Expander(const Expander&) = delete;
  Expander& operator=(const Expander&) = delete;
  ~Expander();

  // The next token after replacement. After a fault there are no more.
  Token next();
  Token nextUnexpanded();

  // Reads "name" or <name>, written out or made by macros.
  std::optional<HeaderName> nextHeaderName();

  // Ends the reading. The first reason is kept.
  void fail(std::string reason);
  void failAtLimit(std::string reason);
  const std::string& fault() const { return fault_; }
  bool metLimit() const { return metLimit_; }
  int64_t spent() const { return spent_; }

  // The first name that was left as it is because it is undecided; else empty.
  std::string_view firstUndecided() const { return firstUndecided_; }

 private:
  struct Context {
    std::span<const Token> rest;
    MacroTable::Entry* macro = nullptr;
    // What `rest` points into, unless that is an argument of a call.
    Tokens storage{};
  };
  struct Call;

  bool charge(size_t steps);
  const Token* peek();
  Tokens newList();
  void recycle(Tokens list);
  void enterContext(Tokens tokens, MacroTable::Entry* macro);
  void leaveContext();
  Token unreplaced(Token name);
  bool expand(MacroTable::Entry& macro, bool spaceBefore);
  void readArguments(Call& call);
  const Tokens& expandedArgument(Call& call, size_t index);
  Tokens substitute(Call& call);
  void append(Tokens& result, std::span<const Token> piece, bool paste, bool spaceBefore);
  Token stringify(std::span<const Token> tokens);
  std::string_view keep(std::string text);

  MacroTable& macros_;
  Place place_;
  std::vector<Context> contexts_;
  size_t floor_ = 0;  // the context whose end is the end of input: the text itself, or an argument
  int depth_ = 0;
  int64_t budget_;
  int64_t spent_ = 0;
  std::vector<Tokens> spareLists_;
  std::deque<std::string> madeText_;
  std::string fault_;
  bool metLimit_ = false;
  std::string_view firstUndecided_;
};

}  // namespace sugi::includes
