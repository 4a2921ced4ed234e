// Preprocessing tokens ([lex.pptoken]) of one directive, whose comments are already gone.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/ascii.hpp"

namespace sugi::includes {

constexpr bool isNameChar(char c) {
  return ascii::isLetter(c) || ascii::isDigit(c) || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

// White space within a line.
constexpr bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\0'; }

// FNV-1a, which is the same on every machine.
constexpr uint64_t hashText(std::string_view text, uint64_t hash = 0xcbf29ce484222325) {
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

struct Token {
  enum class Kind : uint8_t { End, Name, Number, Character, String, Punctuator };

  std::string_view text;
  Kind kind = Kind::End;
  bool spaceBefore = false;
  // Met inside its own expansion, so never to be expanded.
  bool frozen = false;
  // Stands for something that only a compiler would know.
  bool undecided = false;
  // In a macro's body: which parameter this name is, or -1.
  int parameter = -1;
  // Of a name.
  uint64_t hash = 0;

  bool is(std::string_view spelling) const { return text == spelling; }
  // 1 for "(", -1 for ")", else 0.
  int nesting() const { return is("(") ? 1 : is(")") ? -1 : 0; }
  bool isEnd() const { return kind == Kind::End; }
};

using Tokens = std::vector<Token>;

// Takes the first token off `text`.
Token takeToken(std::string_view& text);

Tokens tokenize(std::string_view text);

// The end of the number that starts at `at`, with its digit separators, exponent and suffix.
size_t endOfNumber(std::string_view text, size_t at);

// The end of the literal whose opening quote is at `at`. An unclosed one ends with its line.
size_t endOfQuoted(std::string_view text, size_t at);

}  // namespace sugi::includes
