#include "base/markup.hpp"

#include <algorithm>
#include <array>

#include "base/utf8.hpp"

namespace sugi {
namespace {

// For each byte, the spellings in which it cannot simply be copied.
constexpr std::array<std::uint8_t, 256> kXmlSpecial = [] {
  constexpr auto kDot = static_cast<std::uint8_t>(XmlSpelling::Dot);
  constexpr auto kLean = static_cast<std::uint8_t>(XmlSpelling::Lean);
  constexpr std::uint8_t kAll = 0xff;
  std::array<std::uint8_t, 256> special{};
  for (std::size_t byte = 0; byte < special.size(); ++byte)
    special[byte] = byte < ' ' || byte >= 0x80 ? kAll : 0;
  special['&'] = special['<'] = special['>'] = special['"'] = kAll;
  special['\''] = kAll & ~kLean;
  special['-'] = kDot;
  special[' '] = kDot | kLean;
  return special;
}();

char* print(char* at, std::string_view text) { return std::copy(text.begin(), text.end(), at); }

// Writes the character at `next`, and moves past it.
char* printXmlSpecial(char* at, std::string_view text, std::size_t& next) {
  const std::size_t start = next;
  const char32_t character = utf8::next(text, next);
  switch (character) {
    case '&': return print(at, "&amp;");
    case '<': return print(at, "&lt;");
    case '>': return print(at, "&gt;");
    case '"': return print(at, "&quot;");
    case ' ': return start > 0 && text[start - 1] == ' ' ? print(at, "&#160;") : print(at, " ");
    case '\'': return print(at, "&#39;");
    case '-': return print(at, "&#45;");
    case '\t': return print(at, "&#9;");
    case '\n': return print(at, "&#10;");
    case '\r': return print(at, "&#13;");
    case utf8::kReplacement:
    case 0xfffe:
    case 0xffff: return print(at, "\xef\xbf\xbd");
    default: break;
  }
  if (character >= ' ') return print(at, text.substr(start, next - start));
  const char picture[] = {'\xe2', '\x90', static_cast<char>(0x80 + character)};
  return print(at, {picture, sizeof picture});
}

}  // namespace

char* printMarkup(char* at, std::string_view text, std::size_t& next, std::size_t end, XmlSpelling spelling) {
  std::size_t cursor = next;  // unlike `next`, this can stay in a register
  while (cursor < end) {
    if ((kXmlSpecial[static_cast<unsigned char>(text[cursor])] & static_cast<std::uint8_t>(spelling)) == 0) {
      *at++ = text[cursor++];
    } else {
      next = cursor;
      at = printXmlSpecial(at, text, next);
      cursor = next;
    }
  }
  next = cursor;
  return at;
}

std::string escapedMarkup(std::string_view text, XmlSpelling spelling) {
  std::string escaped(text.size() * kLongestMarkupEscape, '\0');
  std::size_t next = 0;
  const char* end = printMarkup(escaped.data(), text, next, text.size(), spelling);
  escaped.resize(static_cast<std::size_t>(end - escaped.data()));
  return escaped;
}

}  // namespace sugi
