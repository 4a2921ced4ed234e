// The plain values that describe how something is painted.
#pragma once

#include <cstdint>

#include "text/font_set.hpp"

namespace sugi::measure {

// sRGB, not premultiplied.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend constexpr bool operator==(Colour, Colour) = default;
};

enum class Dash : std::uint8_t { Solid, Dashed, Dotted };

struct Font {
  text::Font face;
  double size = 14;
  bool underline = false;
  bool overline = false;
  bool strikethrough = false;
};

enum class Theme : std::uint8_t { Light, Dark, Auto };

}  // namespace sugi::measure
