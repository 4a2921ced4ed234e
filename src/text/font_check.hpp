// stb_truetype checks no bounds, so all that it will read of a user's font is checked here first.
// The layouts are those of the OpenType specification.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace sugi::text {

struct TrueTypeTables {
  std::string_view outlines;
  std::string_view locations;
  bool longLocations = false;
  std::uint32_t glyphCount = 0;
};

// A face whose tables were checked. Its glyphs were not: of tens of thousands, a drawing needs a few.
struct SoundFace {
  std::uint32_t start = 0;         // of its table directory
  std::uint32_t characterMap = 0;  // of the cmap subtable to use
  bool kerns = true;
  std::optional<TrueTypeTables> trueType{};
};

// The faces of a font or a collection. These two throw a Refusal that says what is wrong.
std::vector<SoundFace> checkFont(std::string_view bytes);
void checkAllGlyphs(const TrueTypeTables& tables);

bool isSoundGlyph(const TrueTypeTables& tables, std::uint32_t glyph);

// Empty if the face has no such table.
std::string_view findTable(std::string_view bytes, std::uint32_t faceStart, std::string_view tag);

}  // namespace sugi::text
