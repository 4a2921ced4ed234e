#include "render/xml.hpp"

#include <array>

#include "base/utf8.hpp"

namespace sugi::render {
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

constexpr std::size_t kLongestXmlEscape = 6;

// Writes the character at `next`, and moves past it.
char* printXmlSpecial(char* at, std::string_view text, std::size_t& next) {
  const std::size_t start = next;
  const char32_t character = utf8::next(text, next);
  switch (character) {
    case '&': return print(at, "&amp;");
    case '<': return print(at, "&lt;");
    case '>': return print(at, "&gt;");
    case '"': return print(at, "&quot;");
    case ' ': return start > 0 && text[start - 1] == ' ' ? print(at, "&#160;") : print(at, ' ');
    case '\'':
    case '-':
    case '\t':
    case '\n':
    case '\r': return print(printInteger(print(at, "&#"), character), ';');
    case utf8::kReplacement:
    case 0xfffe:
    case 0xffff: return print(at, "\xef\xbf\xbd");
    default: break;
  }
  if (character < ' ') return print(print(at, "\xe2\x90"), static_cast<char>(0x80 + character));
  return print(at, text.substr(start, next - start));
}

}  // namespace

Buffer& operator<<(Buffer& out, Xml xml) {
  constexpr std::size_t kRun = 256;  // bytes for each check of room; bounds what long texts reserve in vain
  const auto spelling = static_cast<std::uint8_t>(xml.spelling);
  const std::string_view text = xml.text;
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t end = std::min(text.size(), next + kRun);
    char* at = out.room((end - next) * kLongestXmlEscape + kNumberRoom);
    while (next < end) {
      if ((kXmlSpecial[static_cast<unsigned char>(text[next])] & spelling) == 0) {
        *at++ = text[next++];
      } else {
        std::size_t cursor = next;  // lets `next` stay in a register
        at = printXmlSpecial(at, text, cursor);
        next = cursor;
      }
    }
    out.commit(at);
  }
  return out;
}

void optionalAttribute(Buffer& out, std::string_view name, Xml value) {
  if (value.text.empty()) return;
  out.put(' ', name, "=\"");
  (out << value).put('"');
}

}  // namespace sugi::render
