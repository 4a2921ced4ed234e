// The macros of one translation unit. Few of them are ever expanded, so each is parsed on first use.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "includes/preprocessor/directives.hpp"
#include "includes/preprocessor/tokens.hpp"

namespace sugi::includes {

struct Macro {
  explicit Macro(std::string_view definition);

  size_t parameters = 0;
  bool variadic = false;
  bool hasOptionalParts = false;
  Tokens body;
};

// What is known of a name. Without a compiler to ask, that may be less than all.
struct MacroState {
  // The one definition that it may have. Null if there is none, or several.
  const Directive* definition = nullptr;
  bool mayBeDefined = false;
  bool mayBeUndefined = true;

  static MacroState definedAs(const Directive* definition) { return {definition, true, false}; }

  bool isDecided() const { return !mayBeDefined || (!mayBeUndefined && definition != nullptr); }

  // What is known if either of the two may hold.
  MacroState mergedWith(const MacroState& other) const;
};

class MacroTable {
 public:
  struct Entry {
    std::string_view name;
    uint64_t hash = 0;
    MacroState state;
    // Its own expansion is being read.
    bool expanding = false;
    // Null until the definition is used.
    std::unique_ptr<Macro> parsed;
  };

  // Says which names are undecided until a directive names them.
  using IsUndecided = bool (*)(std::string_view name);
  void setUndecidedNames(IsUndecided isUndecided) { isUndecided_ = isUndecided; }

  // Sets the macro that `naming` names, and returns what it was.
  MacroState set(const Directive& naming, const MacroState& state);

  MacroState stateOf(std::string_view name, uint64_t hash);

  // Null unless the name has a definition for certain. Valid until the next `set`.
  Entry* find(std::string_view name, uint64_t hash);

  // While there is a list, the hash of each name that is asked about is added to it.
  void noteUsesIn(std::vector<uint64_t>* list) { uses_ = list; }

  // Equal whenever the same definitions are in force, however they came about.
  uint64_t fingerprint() const { return fingerprint_; }

 private:
  static constexpr size_t kFirstSize = 64;

  Entry& slotFor(std::string_view name, uint64_t hash);
  void grow();

  std::vector<Entry> slots_ = std::vector<Entry>(kFirstSize);  // open addressing, at most half full
  size_t used_ = 0;
  uint64_t fingerprint_ = 0;
  IsUndecided isUndecided_ = nullptr;
  std::vector<uint64_t>* uses_ = nullptr;
};

}  // namespace sugi::includes
