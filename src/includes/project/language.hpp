// The language in which a file is read, and the macros that its standard prescribes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "includes/project/flags.hpp"

namespace sugi::includes {

struct Language {
  enum class Kind : uint8_t { C, Cxx, ObjectiveC, ObjectiveCxx, Assembly, Cuda };

  // `lender` is the source whose command the flags come from, if there is one.
  Language(const CompilerFlags& flags, std::string_view path, std::string_view lender);

  // As -x takes it.
  std::string_view name() const;
  bool isCxx() const { return kind == Kind::Cxx || kind == Kind::ObjectiveCxx || kind == Kind::Cuda; }

  // These two stand in for a compiler.
  std::string macros() const;
  bool hasTrueKeyword() const;

  Kind kind = Kind::Cxx;
  // As -std takes it. Empty if the flags name none for this language.
  std::string standard;
};

}  // namespace sugi::includes
