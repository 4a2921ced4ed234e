// Splits a command line into words. Nothing is expanded.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sugi {

enum class Quoting : std::uint8_t {
  Posix,       // both kinds of quotes, and backslashes
  Windows,     // double quotes; a backslash counts only before one
  QuotesOnly,  // both kinds of quotes; a backslash is itself, as DOT's escapes and Windows' paths need
};

struct ShellWords {
  std::vector<std::string> words;
  bool openQuote = false;  // the last word's quote is never closed
};

ShellWords splitShellWords(std::string_view text, Quoting quoting);

}  // namespace sugi
