// stb_truetype checks no bounds, so all that it will read of a user's font is checked here first.
// The layouts are those of the OpenType specification.
#pragma once

#include <string_view>
#include <vector>

#include "text/truetype.hpp"

namespace sugi::text {

// The faces of a .ttf or .ttc file. Throws a Refusal that says what is wrong with it.
std::vector<SoundFace> checkFont(std::string_view bytes);

// Empty if the face has no such table.
std::string_view findTable(std::string_view bytes, std::uint32_t faceStart, std::string_view tag);

}  // namespace sugi::text
