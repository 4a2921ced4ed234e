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

class MacroTable {
 public:
  struct Entry {
    std::string_view name;
    uint64_t hash = 0;
    // Null while the name is undefined.
    const Directive* definition = nullptr;
    // Its own expansion is being read.
    bool expanding = false;
    // Null until the definition is used.
    std::unique_ptr<Macro> parsed;
  };

  // Gives the macro that `naming` names a definition, or takes it away if that is null.
  void set(const Directive& naming, const Directive* definition);

  // Null if the name is undefined. Valid until the next `set`.
  Entry* find(std::string_view name, uint64_t hash);

  // Equal whenever the same definitions are in force, however they came about.
  uint64_t fingerprint() const { return fingerprint_; }

 private:
  static constexpr size_t kFirstSize = 64;

  Entry& slotFor(std::string_view name, uint64_t hash);
  void grow();

  std::vector<Entry> slots_ = std::vector<Entry>(kFirstSize);  // open addressing, at most half full
  size_t used_ = 0;
  uint64_t fingerprint_ = 0;
};

}  // namespace sugi::includes
