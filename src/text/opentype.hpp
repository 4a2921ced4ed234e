// One face of a font file. stb_truetype reads its characters, widths and TrueType outlines, which must be
// sound: see font_check.hpp.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "text/cff.hpp"
#include "text/emoji.hpp"
#include "text/font_check.hpp"

struct stbtt_fontinfo;

namespace sugi::text {

class OpenType {
 public:
  // Of a built-in face.
  explicit OpenType(std::string_view bytes);

  // The bytes must outlive it. Throws a Refusal if its CFF table is damaged.
  OpenType(std::string_view bytes, const SoundFace& face);
  ~OpenType();

  // 0 if the face lacks the character, or has no one glyph for this sequence of emoji.
  [[nodiscard]] int glyphOf(char32_t character) const;
  [[nodiscard]] int ligatureOf(std::string_view sequence) const;

  // In ems.
  [[nodiscard]] double advance(int glyph) const;
  [[nodiscard]] double kerning(char32_t left, char32_t right) const;

  // A glyph with a picture shows that in place of its outline.
  [[nodiscard]] std::optional<GlyphPicture> picture(int glyph) const;
  [[nodiscard]] bool hasPictures() const { return !bitmapData_.empty() || !appleBitmaps_.empty(); }

  // Nothing if it is damaged. Empty if the face has only pictures.
  [[nodiscard]] std::optional<Outline> outline(int glyph) const;

  // False if the glyph is damaged, or is painted in a way that is not read.
  [[nodiscard]] bool canDraw(int glyph) const;

 private:
  [[nodiscard]] Outline trueTypeOutline(int glyph) const;

  std::unique_ptr<stbtt_fontinfo> info_;
  double emsPerUnit_ = 0;
  std::optional<TrueTypeTables> unchecked_;
  std::optional<CffOutlines> cff_;
  std::string_view bitmapLocations_;
  std::string_view bitmapData_;
  std::string_view appleBitmaps_;
  std::string_view substitutions_;
  bool paintsVectors_ = false;
};

}  // namespace sugi::text
