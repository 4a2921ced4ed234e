#include "render/data/quoting.hpp"

#include "base/ascii.hpp"
#include "base/typography.hpp"
#include "base/utf8.hpp"

namespace sugi::render::data {
namespace {

using ascii::isDigit;

bool isWordLetter(char letter) {
  return isDigit(letter) || ascii::isLetter(letter) || letter == '_' ||
         static_cast<unsigned char>(letter) >= 0x80;
}

bool isKeyword(std::string_view word) {
  constexpr std::string_view kKeywords[] = {"node", "edge", "graph", "digraph", "subgraph", "strict"};
  return std::any_of(std::begin(kKeywords), std::end(kKeywords),
                     [&](std::string_view keyword) { return ascii::equals(word, keyword); });
}

// Not "-1": some readers take only unsigned numbers without quotes.
bool isNumeral(std::string_view text) {
  const auto digits = static_cast<std::size_t>(std::count_if(text.begin(), text.end(), isDigit));
  const bool hasPoint = text.find('.') != std::string_view::npos;
  return digits > 0 && digits + (hasPoint ? 1 : 0) == text.size();
}

bool isBare(std::string_view text) {
  if (text.empty()) return false;
  if (isNumeral(text)) return true;
  return !isDigit(text.front()) && std::all_of(text.begin(), text.end(), isWordLetter) && !isKeyword(text) &&
         !typography::hasSign(text);
}

// The parser sees to this, but the builder takes any text as HTML.
bool isBalanced(std::string_view html) {
  std::size_t depth = 0;
  for (const char letter : html) {
    if (letter == '<') ++depth;
    if (letter == '>' && depth-- == 0) return false;
  }
  return depth == 0;
}

// DOT keeps backslashes, and reads them in pairs with what follows. One that would pair with a quote or a
// line break cannot be written, so it is doubled, which in a label means the same.
void writeDotQuoted(Buffer& out, std::string_view text) {
  char* at = print(out.room(2 * text.size() + 2), '"');
  for (std::size_t next = 0; next < text.size(); ++next) {
    if (text[next] == '"') *at++ = '\\';
    *at++ = text[next];
    if (text[next] != '\\') continue;
    const char following = next + 1 < text.size() ? text[next + 1] : '"';
    *at++ = following == '"' || following == '\n' || following == '\r' ? '\\' : text[++next];
  }
  out.commit(print(at, '"'));
}

}  // namespace

Buffer& operator<<(Buffer& out, DotId id) {
  if (id.html && isBalanced(id.text)) return out << '<' << id.text << '>';
  if (isBare(id.text) && (!id.quoteUnicode || utf8::isAscii(id.text))) return out << id.text;
  writeDotQuoted(out, id.text);
  return out;
}

Buffer& operator<<(Buffer& out, JsonString string) {
  const std::string_view text = string.text;
  std::size_t copied = 0;
  out << '"';
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t start = next;
    const char32_t character = utf8::next(text, next);
    // Escaped slashes keep "</script>" from ending a page's script.
    const bool reserved = character == '"' || character == '\\' || character == '/';
    if (character >= ' ' && !reserved && character != utf8::kReplacement) continue;
    out << text.substr(copied, start - copied) << '\\';
    copied = next;
    if (reserved) {
      out << text[start];
    } else if (character == '\n') {
      out << 'n';
    } else {
      out << 'u' << Hex{static_cast<std::uint8_t>(character >> 8U)}
          << Hex{static_cast<std::uint8_t>(character)};
    }
  }
  return out << text.substr(copied) << '"';
}

}  // namespace sugi::render::data
