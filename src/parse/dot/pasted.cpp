#include "parse/dot/pasted.hpp"

#include "base/ascii.hpp"
#include "base/typography.hpp"
#include "base/utf8.hpp"

namespace sugi::parse {
namespace {

using typography::Sign;
using typography::signOf;

// "a dash (U+2013)"
std::string named(std::string_view kind, char32_t character) {
  std::string digits;
  for (; character != 0 || digits.size() < 4; character >>= 4)
    digits.insert(digits.begin(), "0123456789ABCDEF"[character & 15]);
  return std::string(kind) + " (U+" + digits + ")";
}

PastedSign quoteAt(std::string_view name, std::size_t start) {
  std::size_t end = start;
  const char32_t character = utf8::next(name, end);
  return {
      name.substr(start, end - start),
      named("a curly quote", character) + " stands where '\"' belongs; only straight quotes make a string"};
}

}  // namespace

std::size_t leadingWideSpace(std::string_view text) {
  std::size_t end = 0;
  const Sign sign = signOf(utf8::next(text, end));
  return sign == Sign::Space || sign == Sign::NoBreak ? end : 0;
}

std::string_view leadingName(std::string_view text, bool endsAtNoBreak) {
  std::size_t end = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char byte = text[at];
    const char32_t character = utf8::next(text, at);
    if (character < 0x80 && !ascii::isLetter(byte) && !ascii::isDigit(byte) && byte != '_') break;
    const Sign sign = character < 0x80 ? Sign::None : signOf(character);
    if (sign == Sign::Space || (sign == Sign::NoBreak && endsAtNoBreak)) break;
    if (sign != Sign::NoBreak) end = at;
  }
  return text.substr(0, end);
}

std::optional<PastedSign> findPastedQuote(std::string_view name) {
  std::optional<std::size_t> unpaired;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t start = at;
    const Sign sign = signOf(utf8::next(name, at));
    if (sign == Sign::DoubleQuote || (sign == Sign::SingleQuote && start == 0)) return quoteAt(name, start);
    if (sign == Sign::Guillemet) unpaired = unpaired ? std::nullopt : std::optional(start);
  }
  return unpaired ? std::optional(quoteAt(name, *unpaired)) : std::nullopt;
}

std::optional<PastedSign> findPastedOperator(std::string_view name, bool directed) {
  bool onlyHyphens = true;  // beside a letter or digit, a hyphen is just that
  for (std::size_t at = 0; onlyHyphens && at < name.size();)
    onlyHyphens = signOf(utf8::next(name, at)) == Sign::Hyphen;

  for (std::size_t at = 0; at < name.size();) {
    const std::size_t start = at;
    const char32_t character = utf8::next(name, at);
    const Sign sign = signOf(character);
    if (sign != Sign::Arrow && sign != Sign::Dash && !onlyHyphens) continue;
    return PastedSign{name.substr(start, at - start),
                      named(sign == Sign::Arrow ? "an arrow sign" : "a dash", character) + " stands where " +
                          (directed ? "'->'" : "'--'") +
                          " belongs; if it is part of a name, put that in quotes"};
  }
  return std::nullopt;
}

}  // namespace sugi::parse
