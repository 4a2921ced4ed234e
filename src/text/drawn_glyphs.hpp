// From the glyphs that a line was measured with to those that a picture shows: with the substitutes for
// missing characters, sequences of emoji joined, and the styles that a font has no file for.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "text/emoji.hpp"
#include "text/font_set.hpp"
#include "text/outline.hpp"

namespace sugi::text {

struct DrawnGlyph {
  static constexpr int kFullWidth = 64;

  // The left half of a split ligature shows all of it.
  enum class Part : std::uint8_t { Whole, LeftHalf, RightHalf };

  char32_t character = 0;
  FaceId face = Glyph::kMissing;
  std::uint16_t ligature = 0;  // the face's glyph for a sequence that starts with the character, or 0
  double advance = 0;          // in ems, kerning with the next glyph included
  std::string_view typed{};    // the text that it stands for
  std::uint8_t width = kFullWidth;
  bool emboldened = false;
  bool slanted = false;
  Part part = Part::Whole;

  // These have 25 and 48 bits. Glyphs of one style may share an embedded font; those of one shape look alike.
  [[nodiscard]] std::uint64_t style() const {
    return std::uint64_t{face} << 9U | std::uint64_t{width} << 2U | (emboldened ? 2U : 0U) |
           (slanted ? 1U : 0U);
  }
  [[nodiscard]] std::uint64_t shape() const {
    constexpr char32_t kBeyondUnicode = 0x110000;
    return style() << 23U | static_cast<std::uint64_t>(part) << 21U |
           (ligature != 0 ? kBeyondUnicode + ligature : character);
  }
};

class GlyphChooser {
 public:
  // Readers of PDF reverse right-to-left text letter by letter, also within a ligature. `splitsLigatures`
  // gives each of its letters a glyph.
  GlyphChooser(const FontSet& fonts, bool splitsLigatures)
      : fonts_(fonts), splitsLigatures_(splitsLigatures) {}

  // From left to right; they last until the next call. `number` is that of FontSet::substitute().
  std::span<const DrawnGlyph> choose(std::string_view text, const Font& font, int number);

 private:
  void chooseFace(DrawnGlyph& glyph, const Font& font, std::optional<FaceId> substitute);
  bool canDraw(FaceId face, int glyph);
  void joinSequences(std::string_view text);
  void fitSubstitutes();
  void moveVowelSigns();
  void splitLamAlefs();

  const FontSet& fonts_;
  bool splitsLigatures_;
  std::vector<Glyph> measured_;
  std::vector<DrawnGlyph> drawn_;
  std::vector<double> room_;  // for each drawn glyph that is a substitute, what was measured; else negative
  std::unordered_map<std::uint32_t, bool> drawable_;
};

// A missing glyph is a hollow box, and one with a picture has no outline.
Outline outlineOf(const DrawnGlyph& glyph, const FontSet& fonts);
std::optional<GlyphPicture> pictureOf(const DrawnGlyph& glyph, const FontSet& fonts);

// For embedding: letters, digits and hyphens only.
std::string postScriptName(FaceId face, const FontSet& fonts);

}  // namespace sugi::text
