// Splits DOT text into tokens.
#pragma once

#include <cstdint>
#include <string>

#include "base/diagnostics.hpp"

namespace sugi::parse {

enum class DotKind : std::uint8_t {
  End,
  Word,  // a name or a number, without quotes
  Quoted,
  Html,
  Strict,
  Graph,
  Digraph,
  Subgraph,
  Node,
  Edge,
  Arrow,   // ->
  Dashes,  // --
  OpenBrace,
  CloseBrace,
  OpenBracket,
  CloseBracket,
  Equals,
  Semicolon,
  Comma,
  Colon,
  Plus,
  Other,  // a character that DOT has no use for
};

struct DotToken {
  std::string_view text;  // in the source, without quotes or outer angle brackets
  DotKind kind = DotKind::End;
  bool escaped = false;  // the text holds \" or a continued line, so its value is unescaped(text)
  bool wide = false;     // a word that a person wrote with more than ASCII
};

// People's text may be pasted from a word processor (pasted.hpp). A program that follows dot writes every
// character beyond ASCII as a letter, and means it so.
enum class WrittenBy : std::uint8_t { Person, Program };

std::string unescaped(std::string_view text);

class DotLexer {
 public:
  // The text's final NUL serves as a sentinel.
  DotLexer(const std::string& text, Offset start, WrittenBy author, Reporter& reporter)
      : begin_(text.c_str()),
        at_(begin_ + start),
        end_(begin_ + text.size()),
        author_(author),
        reporter_(reporter) {}

  // Throws Refusal for a string or comment that never ends, and for a curly quote outside a string.
  void next(DotToken& token);

  [[nodiscard]] Offset offsetOf(const char* place) const { return static_cast<Offset>(place - begin_); }

  // What follows the last token.
  [[nodiscard]] std::string_view rest() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }
  void skip(std::size_t bytes) { at_ += bytes; }

  // In dot's words, which editors and wrappers search for. A runaway string before `place` takes the blame.
  [[noreturn]] void fail(const char* place, std::string_view near, std::string_view cause) const;

 private:
  [[noreturn]] void refuse(const char* place, std::string_view near, std::string_view cause) const;
  [[nodiscard]] std::string lineOf(const char* place) const;
  [[noreturn]] void failInString() const;
  bool skipComment();
  void take(DotToken& token, DotKind kind, std::size_t bytes);
  void readWord(DotToken& token);
  void readWideWord(DotToken& token);
  void warnOfSplit(const DotToken& number);
  void readNumberOrOperator(DotToken& token);
  void readQuoted(DotToken& token);
  void readHtml(DotToken& token);

  const char* begin_;
  const char* at_;
  const char* end_;
  WrittenBy author_;
  Reporter& reporter_;
  int splitNumbers_ = 0;
  std::string_view runaway_;  // the first string that seems to lack its closing quote
};

}  // namespace sugi::parse
