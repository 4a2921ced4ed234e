// One face of a TrueType file, read through stb_truetype. The file must be sound: see font_check.hpp.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/font_set.hpp"

struct stbtt_fontinfo;

namespace sugi::text {

constexpr int kOutlineUnitsPerEm = 2048;

// y grows upwards from the baseline.
struct OutlineStep {
  enum class Kind : std::uint8_t { Move, Line, Quadratic };

  Kind kind = Kind::Move;
  int x = 0;
  int y = 0;
  int handleX = 0;
  int handleY = 0;
};

// Each contour ends where it began.
struct Outline {
  std::vector<OutlineStep> steps;
  int advance = 0;  // without kerning
};

// The parts of a face that were checked.
struct SoundFace {
  std::uint32_t start = 0;         // of its table directory
  std::uint32_t characterMap = 0;  // of the cmap subtable to use; 0 leaves the choice to stb_truetype
  bool kerns = true;
};

class TrueType {
 public:
  // The bytes must outlive it.
  TrueType(std::string_view bytes, const SoundFace& face);
  ~TrueType();

  // In ems. Empty if the face lacks the character.
  [[nodiscard]] std::optional<double> advance(char32_t character) const;
  [[nodiscard]] double kerning(char32_t left, char32_t right) const;

  [[nodiscard]] Outline outline(char32_t character) const;

 private:
  [[nodiscard]] int glyphOf(char32_t character) const;

  std::unique_ptr<stbtt_fontinfo> info_;
  double emsPerUnit_ = 0;
};

// A missing glyph is a hollow box.
Outline outlineOf(const Glyph& glyph, const FontSet& fonts);

// For embedding: letters, digits and hyphens only.
std::string postScriptName(FaceId face, const FontSet& fonts);

}  // namespace sugi::text
