// Hebrew and Arabic, as far as labels need them. Only the characters of the glyphs are read and changed.
#pragma once

#include <vector>

#include "text/font_set.hpp"

namespace sugi::text {

constexpr char32_t kNonJoiner = 0x200c;

constexpr bool isRightToLeft(char32_t character) {
  return (character >= 0x590 && character <= 0x8ff) || (character >= 0xfb1d && character <= 0xfdff) ||
         (character >= 0xfe70 && character <= 0xfefc);
}

// Replaces Arabic and Persian letters by the presentation forms that their neighbours call for.
void joinArabic(std::vector<Glyph>& glyphs);

// The implicit levels of the Unicode bidirectional algorithm (UAX #9), for a left-to-right paragraph as in
// SVG.
void putInVisualOrder(std::vector<Glyph>& glyphs);

}  // namespace sugi::text
