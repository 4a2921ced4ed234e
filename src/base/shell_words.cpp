#include "base/shell_words.hpp"

#include <utility>

namespace sugi {
namespace {

// Whether a backslash makes the next character plain, within `quote` or outside any.
bool escapes(char next, char quote, Quoting quoting) {
  if (quoting == Quoting::QuotesOnly || quote == '\'') return false;
  if (quoting == Quoting::Windows) return next == '"';
  return quote == 0 || next == '"' || next == '\\' || next == '$' || next == '`';
}

}  // namespace

ShellWords splitShellWords(std::string_view text, Quoting quoting) {
  std::vector<std::string> words;
  bool inWord = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n' || c == '\r')) {
      inWord = false;
      continue;
    }
    if (!std::exchange(inWord, true)) words.emplace_back();
    if (c == '\\' && at + 1 < text.size() && escapes(text[at + 1], quote, quoting)) {
      words.back() += text[++at];
    } else if (quote != 0 ? c == quote : c == '"' || (c == '\'' && quoting != Quoting::Windows)) {
      quote = quote != 0 ? '\0' : c;
    } else {
      words.back() += c;
    }
  }
  return {std::move(words), quote != 0};
}

}  // namespace sugi
