// The plain values that describe how something is painted.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/index.hpp"
#include "text/font_set.hpp"

namespace sugi::measure {

// Consecutive elements of an array.
struct Range {
  int first = 0;
  int count = 0;
};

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

enum class Anchor : std::uint8_t { Start, Middle, End };

enum class Theme : std::uint8_t { Light, Dark, Auto };

// What the graph asks of SVG.
struct Reading {
  Theme theme = Theme::Light;
  bool highlight = false;
  bool accessible = false;
  bool compact = false;
  std::string_view stylesheet;
};

}  // namespace sugi::measure
