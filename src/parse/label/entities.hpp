// Character references, which DOT allows in every label, link and tooltip.
#pragma once

#include <string_view>

#include "base/arena.hpp"

namespace sugi::parse {

// Replaces numeric references and the entities of HTML 4. Any other "&" stays as it is.
// The result is the text itself if it has no "&", or else a string in the arena.
std::string_view decodeEntities(std::string_view text, Arena& arena);

}  // namespace sugi::parse
