// Users' font files.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sugi/fonts.hpp"
#include "text/user_face.hpp"

namespace sugi::text {

// Damaged outlines refuse the whole font, or are found when a glyph is drawn, which makes loading quick.
enum class GlyphCheck : std::uint8_t { Now, OnUse };

// The faces of a font or a collection. Throws a Refusal, which names the file, if it cannot be used.
std::vector<SharedFace> loadFaces(const FontFile& file, std::string_view fileName, GlyphCheck check);
std::vector<SharedFace> loadFaces(std::string bytes, std::string_view fileName);

}  // namespace sugi::text
