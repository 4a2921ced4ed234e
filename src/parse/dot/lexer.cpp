#include "parse/dot/lexer.hpp"

#include <algorithm>
#include <array>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "parse/dot/pasted.hpp"

namespace sugi::parse {
namespace {

constexpr int kMostSplitWarnings = 100;  // the reporter shows no more, and wording them takes time

constexpr std::uint8_t kBlankByte = 1;
constexpr std::uint8_t kWordByte = 2;  // of ASCII
constexpr std::uint8_t kWideByte = 4;  // beyond it
constexpr std::uint8_t kStringStop = 8;

constexpr std::array<std::uint8_t, 256> kByteClasses = [] {
  std::array<std::uint8_t, 256> classes{};
  for (const char c : std::string_view(" \t\n\r\f\v\x1a")) classes[c] = kBlankByte;
  for (int c = 0; c < 256; ++c) {
    const auto byte = static_cast<char>(c);
    if (ascii::isLetter(byte) || ascii::isDigit(byte) || c == '_') classes[c] = kWordByte;
    if (c >= 0x80) classes[c] = kWideByte;
  }
  classes['"'] = classes['\\'] = classes[0] = kStringStop;
  return classes;
}();

bool hasClass(char c, std::uint8_t byteClass) {
  return (kByteClasses[static_cast<unsigned char>(c)] & byteClass) != 0;
}

DotKind kindOfWord(std::string_view word) {
  const auto is = [&](std::string_view keyword, DotKind kind) {
    return ascii::equals(word, keyword) ? kind : DotKind::Word;
  };
  switch (ascii::lower(word[0])) {
    case 'd': return is("digraph", DotKind::Digraph);
    case 'e': return is("edge", DotKind::Edge);
    case 'g': return is("graph", DotKind::Graph);
    case 'n': return is("node", DotKind::Node);
    case 's': return word.size() == 6 ? is("strict", DotKind::Strict) : is("subgraph", DotKind::Subgraph);
    default: return DotKind::Word;
  }
}

const char* pastDigits(const char* at) {
  while (ascii::isDigit(*at)) ++at;
  return at;
}

// Whether the quote that ends a string stands where one would open the next, as in `label="x` or `-> "b`.
bool looksLikeOpening(std::string_view string, char afterQuote) {
  constexpr std::string_view kAfterString = "[]{};,:+-=/";
  return ascii::trimmed(string).ends_with('=') || !(afterQuote == '\0' || hasClass(afterQuote, kBlankByte) ||
                                                    kAfterString.find(afterQuote) != std::string_view::npos);
}

}  // namespace

std::string unescaped(std::string_view text) {
  std::string value;
  value.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\' && at + 1 < text.size()) {
      if (text[++at] == '\n') continue;
      if (text[at] != '"') value += '\\';
    }
    value += text[at];
  }
  return value;
}

void DotLexer::next(DotToken& token) {
  token.escaped = token.wide = false;
  while (true) {
    while (hasClass(*at_, kBlankByte)) ++at_;
    switch (*at_) {
      case '"': return readQuoted(token);
      case '<': return readHtml(token);
      case '{': return take(token, DotKind::OpenBrace, 1);
      case '}': return take(token, DotKind::CloseBrace, 1);
      case '[': return take(token, DotKind::OpenBracket, 1);
      case ']': return take(token, DotKind::CloseBracket, 1);
      case '=': return take(token, DotKind::Equals, 1);
      case ';': return take(token, DotKind::Semicolon, 1);
      case ',': return take(token, DotKind::Comma, 1);
      case ':': return take(token, DotKind::Colon, 1);
      case '+': return take(token, DotKind::Plus, 1);
      case '/':
      case '#':
        if (skipComment()) continue;
        break;
      default: break;
    }
    if (*at_ == '-' || *at_ == '.' || ascii::isDigit(*at_)) return readNumberOrOperator(token);
    if (hasClass(*at_, kWordByte)) return readWord(token);
    if (hasClass(*at_, kWideByte)) {
      const std::size_t space = author_ == WrittenBy::Person ? leadingWideSpace(rest()) : 0;
      if (space == 0) return readWideWord(token);
      at_ += space;
      continue;
    }
    return at_ == end_ ? take(token, DotKind::End, 0) : take(token, DotKind::Other, 1);
  }
}

void DotLexer::take(DotToken& token, DotKind kind, std::size_t bytes) {
  token.kind = kind;
  token.text = {at_, bytes};
  at_ += bytes;
}

bool DotLexer::skipComment() {
  const std::string_view text = rest();
  if (text.starts_with('#') || text.starts_with("//")) {
    at_ += std::min(text.find('\n'), text.size());
  } else if (text.starts_with("/*")) {
    const std::size_t close = text.find("*/", 2);
    if (close == std::string_view::npos) fail(at_, "/*", "the comment never ends; expected '*/'");
    at_ += close + 2;
  }
  return at_ != text.data();
}

void DotLexer::readWord(DotToken& token) {
  const char* end = at_ + 1;
  while (hasClass(*end, kWordByte)) ++end;
  if (hasClass(*end, kWideByte)) return readWideWord(token);
  const std::string_view word(at_, static_cast<std::size_t>(end - at_));
  take(token, kindOfWord(word), word.size());
}

void DotLexer::readWideWord(DotToken& token) {
  if (author_ == WrittenBy::Program) {
    const char* end = at_;
    while (hasClass(*end, kWordByte | kWideByte)) ++end;
    return take(token, DotKind::Word, static_cast<std::size_t>(end - at_));
  }
  const std::string_view first = leadingName(rest(), true);
  if (const DotKind kind = kindOfWord(first); kind != DotKind::Word) return take(token, kind, first.size());

  take(token, DotKind::Word, leadingName(rest(), false).size());
  token.wide = true;
  if (const std::optional<PastedSign> quote = findPastedQuote(token.text))
    fail(quote->character.data(), quote->character, quote->cause);
}

void DotLexer::readNumberOrOperator(DotToken& token) {
  if (at_[0] == '-' && at_[1] == '>') return take(token, DotKind::Arrow, 2);
  if (at_[0] == '-' && at_[1] == '-') return take(token, DotKind::Dashes, 2);
  const char* digits = *at_ == '-' ? at_ + 1 : at_;
  const char* end = pastDigits(digits);
  if (*end == '.') end = pastDigits(end + 1);
  if (end == digits || (end == digits + 1 && *digits == '.')) return take(token, DotKind::Other, 1);
  take(token, DotKind::Word, static_cast<std::size_t>(end - at_));
  if (*end == '.' || hasClass(*end, kWordByte) ||
      (hasClass(*end, kWideByte) && leadingWideSpace(rest()) == 0))
    warnOfSplit(token);
}

void DotLexer::warnOfSplit(const DotToken& number) {
  constexpr std::ptrdiff_t kLongestShown = 40;
  if (splitNumbers_ > kMostSplitWarnings) return;
  ++splitNumbers_;
  const char* end = at_;
  while ((*end == '.' || hasClass(*end, kWordByte | kWideByte)) &&
         (end - at_ < kLongestShown || utf8::isContinuation(*end)))
    ++end;
  const std::string_view whole(number.text.data(), static_cast<std::size_t>(end - number.text.data()));
  reporter_.warn(quoted(whole) + " splits in two after the number; put it in quotes if it is one name",
                 offsetOf(whole.data()));
}

void DotLexer::failInString() const {
  const bool curly = rest().substr(0, rest().find('\n')).find("”") != std::string_view::npos;
  fail(at_, "\"",
       std::string("the string never ends; expected a closing '\"'") +
           (curly ? ", not the curly quote '”' (U+201D)" : ""));
}

void DotLexer::readQuoted(DotToken& token) {
  const char* end = at_ + 1;
  while (true) {
    while (!hasClass(*end, kStringStop)) ++end;
    if (*end == '"') break;
    if (end + 1 >= end_) failInString();
    if (*end++ == '\\') {
      token.escaped |= *end == '"' || *end == '\n';
      ++end;
    }
  }
  ++at_;
  take(token, DotKind::Quoted, static_cast<std::size_t>(end - at_));
  ++at_;
  if (runaway_.empty() && looksLikeOpening(token.text, *at_) &&
      token.text.find('\n') != std::string_view::npos)
    runaway_ = token.text;
}

void DotLexer::readHtml(DotToken& token) {
  const char* end = at_ + 1;
  for (int depth = 1;; ++end) {
    if (end == end_) fail(at_, "<", "the HTML string never ends; expected a '>' for each '<'");
    depth += *end == '<' ? 1 : *end == '>' ? -1 : 0;
    if (depth == 0) break;
  }
  ++at_;
  take(token, DotKind::Html, static_cast<std::size_t>(end - at_));
  ++at_;
}

void DotLexer::fail(const char* place, std::string_view near, std::string_view cause) const {
  // After a missing quote, strings and what lies between them change places, and reading fails far below.
  if (runaway_.empty() || place < runaway_.data()) refuse(place, near, cause);
  refuse(runaway_.data() - 1, "\"",
         "the string runs on to line " + lineOf(runaway_.data() + runaway_.size()) +
             "; its closing '\"' seems to be missing");
}

std::string DotLexer::lineOf(const char* place) const {
  return std::to_string(1 + std::count(begin_, place, '\n'));
}

void DotLexer::refuse(const char* place, std::string_view near, std::string_view cause) const {
  std::string message = "syntax error in line " + lineOf(place);
  if (near.empty()) {
    message += " at the end of the input";
  } else {
    std::string shown = quoted(near);
    shown.front() = shown.back() = '\'';
    message += " near " + shown;
  }
  throw Refusal(message + ": " + std::string(cause), offsetOf(place));
}

}  // namespace sugi::parse
