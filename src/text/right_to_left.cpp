#include "text/right_to_left.hpp"

#include <algorithm>
#include <string_view>

namespace sugi::text {
namespace {

constexpr char32_t kLam = 0x644;
constexpr char32_t kTatweel = 0x640;

// The forms follow each other: isolated, final, initial, medial.
struct Forms {
  char32_t isolated = 0;
  int count = 0;
};

Forms formsOf(char32_t letter) {
  constexpr char32_t kFirstLetter = 0x621;
  constexpr std::string_view kCounts = "122224242444442222444444440000004444444224";
  switch (letter) {
    case 0x67e: return {0xfb56, 4};
    case 0x686: return {0xfb7a, 4};
    case 0x698: return {0xfb8a, 2};
    case 0x6a9: return {0xfb8e, 4};
    case 0x6af: return {0xfb92, 4};
    case 0x6cc: return {0xfbfc, 4};
    default: break;
  }
  if (letter < kFirstLetter || letter - kFirstLetter >= kCounts.size()) return {};
  Forms forms{0xfe80, kCounts[letter - kFirstLetter] - '0'};
  for (const char count : kCounts.substr(0, letter - kFirstLetter)) forms.isolated += count - '0';
  return forms;
}

// The isolated form of lam with this letter, or 0 if it is no alef.
char32_t lamAlefOf(char32_t letter) {
  const std::size_t alef = std::u32string_view(U"\u0622\u0623\u0625\u0627").find(letter);
  return alef == std::u32string_view::npos ? 0 : static_cast<char32_t>(0xfef5 + 2 * alef);
}

bool isArabicMark(char32_t character) {
  return (character >= 0x64b && character <= 0x65f) || character == 0x670;
}

enum class Direction : std::uint8_t { Left, Right, Digit, Neutral };

Direction directionOf(char32_t c) {
  if ((c >= U'0' && c <= U'9') || (c >= 0x660 && c <= 0x669) || (c >= 0x6f0 && c <= 0x6f9))
    return Direction::Digit;
  if (isRightToLeft(c)) return Direction::Right;
  const bool isAsciiLetter = (c | 0x20U) >= U'a' && (c | 0x20U) <= U'z';
  return isAsciiLetter || (c >= 0xc0 && (c < 0x2000 || c > 0x2bff)) ? Direction::Left : Direction::Neutral;
}

char32_t mirrorOf(char32_t character) {
  constexpr std::u32string_view kPairs = U"()[]{}<>\u00ab\u00bb";
  const std::size_t at = kPairs.find(character);
  return at == std::u32string_view::npos ? character : kPairs[at ^ 1U];
}

using GlyphIterator = std::vector<Glyph>::iterator;

// The end of the right-to-left stretch that starts at `first`, with its digits and the brackets it opened.
GlyphIterator endOfStretch(GlyphIterator first, GlyphIterator end) {
  GlyphIterator last = first;
  int open = 0;
  for (auto glyph = first; glyph != end && directionOf(glyph->character) != Direction::Left; ++glyph) {
    const bool closes = open > 0 && (glyph->character == U')' || glyph->character == U']');
    if (glyph->character == U'(' || glyph->character == U'[') ++open;
    if (closes) --open;
    if (closes || directionOf(glyph->character) != Direction::Neutral) last = glyph;
  }
  return last + 1;
}

// Numbers, with the separators inside them, still read from left to right.
void restoreNumbers(GlyphIterator first, GlyphIterator end) {
  const auto isDigit = [&](GlyphIterator at) {
    return at != end && directionOf(at->character) == Direction::Digit;
  };
  const auto isSeparator = [&](GlyphIterator at) {
    return at != end && std::u32string_view(U".,:/").find(at->character) != std::u32string_view::npos;
  };
  while (first != end) {
    auto after = first + 1;
    while (isDigit(first) && (isDigit(after) || (isSeparator(after) && isDigit(after + 1)))) ++after;
    std::reverse(first, after);
    first = after;
  }
}

}  // namespace

void joinArabic(std::vector<Glyph>& glyphs) {
  bool joinedBefore = false;
  for (std::size_t at = 0; at < glyphs.size(); ++at) {
    char32_t& letter = glyphs[at].character;
    if (isArabicMark(letter)) continue;
    std::size_t next = at + 1;
    while (next < glyphs.size() && isArabicMark(glyphs[next].character)) ++next;
    const char32_t following = next < glyphs.size() ? glyphs[next].character : 0;

    Forms forms = formsOf(letter);
    if (letter == kLam && lamAlefOf(following) != 0) {
      forms = {lamAlefOf(following), 2};
      glyphs[next].character = kNonJoiner;
    }
    const bool joinsAfter =
        (forms.count == 4 || letter == kTatweel) && (formsOf(following).count > 1 || following == kTatweel);
    if (forms.count > 1) letter = forms.isolated + (joinedBefore ? 1 : 0) + (joinsAfter ? 2 : 0);
    joinedBefore = joinsAfter;
  }
}

void putInVisualOrder(std::vector<Glyph>& glyphs) {
  for (auto first = glyphs.begin(); first != glyphs.end();) {
    if (directionOf(first->character) != Direction::Right) {
      ++first;
      continue;
    }
    const auto end = endOfStretch(first, glyphs.end());
    std::reverse(first, end);
    restoreNumbers(first, end);
    for (; first != end; ++first) first->character = mirrorOf(first->character);
  }
}

}  // namespace sugi::text
