// Translation phases 1 to 3 ([lex.phases]): boils a source file down to the directives that bear on what it
// includes. A file is read once; every translation unit that reaches it then runs over this list alone.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace sugi::includes {

constexpr uint32_t kNoBranch = 0xffffffff;

struct Directive {
  enum class Kind : uint8_t {
    Include,
    IncludeNext,
    Import,
    Define,
    Undefine,
    PushMacro,
    PopMacro,
    Once,
    SystemHeader,
    If,
    IfDefined,
    IfNotDefined,
    ElseIf,
    ElseIfDefined,
    ElseIfNotDefined,
    Else,
    EndIf,
  };

  Kind kind = Kind::Include;
  // For a branch: an include lies in it or in a later branch of the same #if.
  bool governsInclude = false;
  // The #ifndef of an include guard, however it was spelled.
  bool isGuard = false;
  int line = 0;
  int column = 0;
  // For a branch: the index of the next branch, or of the #endif.
  uint32_t nextBranch = 0;
  // For #elif and #else, the branch before it. For all others, the innermost branch that holds them.
  uint32_t parent = kNoBranch;
  // The macro that is defined, undefined or asked about, and its hash.
  std::string_view name;
  uint64_t nameHash = 0;
  // For #define: the hash of name and text together.
  uint64_t definitionHash = 0;
  // The rest of the line without comments. For #define it starts with "(" exactly if there are parameters.
  std::string_view text;

  bool isInclude() const { return kind <= Kind::Import; }
  bool changesMacro() const { return kind >= Kind::Define && kind <= Kind::PopMacro; }
  bool opensConditional() const { return kind >= Kind::If && kind <= Kind::IfNotDefined; }
  bool continuesConditional() const { return kind >= Kind::ElseIf && kind <= Kind::Else; }
};

struct SourceFault {
  int line = 0;
  int column = 0;
  std::string message;
};

// Conditionals are always balanced: a stray #else or #endif is dropped, and a missing #endif is added.
struct Directives {
  std::vector<Directive> list;
  std::vector<SourceFault> faults;
  // What the list's views point into. A vector, so that moving keeps them valid.
  std::vector<char> storage;
  // The file passed the limit, and the list is empty.
  bool tooLong = false;
};

// Each directive counts 40 steps and one for each of its bytes, which bounds the memory that they take.
Directives readDirectives(std::string source, int64_t steps = std::numeric_limits<int64_t>::max());

}  // namespace sugi::includes
