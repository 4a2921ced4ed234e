// Small TrueType fonts that hold just the glyphs of one drawing, for PDF and PostScript to embed.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "base/geometry.hpp"
#include "text/drawn_glyphs.hpp"

namespace sugi::render {

// Glyphs get one-byte codes in order of first use, starting with the printable ones.
constexpr int kFirstGlyphCode = '!';

struct SubsetGlyph {
  char32_t character = 0;
  std::string_view typed;
  bool isLigature = false;  // of a sequence, which the character alone does not name
  int advance = 0;          // these two in outline units
  int left = 0;
  std::size_t end = 0;  // of its outline
};

struct FontSubset {
  std::string name;  // "ABCDEF+Family-Style"
  std::vector<SubsetGlyph> glyphs;
  std::string outlines;  // the table "glyf"
  Box bounds{};          // of all glyphs, with y upwards: `top` is the least
  int mostPoints = 0;
  int mostContours = 0;

  // Its glyph 0 is empty, and the others follow in order. Short enough for one PostScript string.
  [[nodiscard]] std::string file() const;
};

struct GlyphCode {
  int subset = 0;
  int code = 0;
  int advance = 0;
};

class FontSubsets {
 public:
  explicit FontSubsets(const text::FontSet& fonts) : fonts_(fonts) {}

  GlyphCode codeOf(const text::DrawnGlyph& glyph);

  // Ends the collecting.
  std::vector<FontSubset> take();

 private:
  GlyphCode add(const text::DrawnGlyph& glyph);

  const text::FontSet& fonts_;
  std::vector<FontSubset> subsets_;
  std::unordered_map<std::uint64_t, int> openSubsets_;  // by style
  std::unordered_map<std::uint64_t, GlyphCode> codes_;
};

}  // namespace sugi::render
