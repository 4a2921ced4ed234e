// The plain values that describe how something is painted. They pass unchanged from a graph's attributes to
// the writers.
#pragma once

#include <cstdint>
#include <string_view>

namespace sugi {

// sRGB, not premultiplied.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;

  friend constexpr bool operator==(Colour, Colour) = default;
};

enum class Dash : std::uint8_t { Solid, Dashed, Dotted };

enum class Theme : std::uint8_t { Light, Dark, Auto };

// What the graph asks of SVG.
struct SvgOptions {
  Theme theme = Theme::Light;
  bool highlight = false;
  bool accessible = false;
  bool compact = false;
  bool embedImages = false;
  std::string_view stylesheet;
};

}  // namespace sugi
