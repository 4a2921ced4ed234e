// Colours and lists of colours, from their text.
#pragma once

#include <optional>
#include <vector>

#include "measure/measured_graph.hpp"

namespace sugi::measure {

constexpr std::size_t kMostColours = 256;  // in one list

// "#rgb", "#rrggbb", "#rrggbbaa", "h s v", "h s v a", "name" or "/scheme/name".
std::optional<Ink> parseColour(std::string_view text, std::string_view scheme);

struct ColourList {
  std::vector<Ink> inks;     // empty if no colour is known
  std::string_view unknown;  // the first colour that is not; such colours are black
  std::string_view unread;   // the first text after a number that is no part of the colour or its share
  bool tooLong = false;      // it was cut at kMostColours
};

// "red;0.3:blue". An empty item is skipped, and a share without a colour is black.
ColourList parseColourList(std::string_view text, std::string_view scheme);

// Hue in turns, the rest from 0 to 1.
Colour fromHsv(double hue, double saturation, double value);

}  // namespace sugi::measure
