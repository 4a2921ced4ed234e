// Superscripts and subscripts.
#pragma once

#include <cstdint>

namespace sugi {

enum class Script : std::uint8_t { None, Super, Sub };

constexpr double kScriptScale = 0.75;

// How far the baseline sinks, in sizes of the surrounding font.
constexpr double dropOf(Script script) {
  return script == Script::None ? 0 : (script == Script::Sub ? 0.2 : -0.33);
}

}  // namespace sugi
