// How a run of text is set.
#pragma once

#include <cstdint>

#include "text/font_set.hpp"

namespace sugi::text {

struct SizedFont {
  Font face;
  double size = 14;
  bool underline = false;
  bool overline = false;
  bool strikethrough = false;
};

enum class Anchor : std::uint8_t { Start, Middle, End };

}  // namespace sugi::text
