// Points as the data formats write them.
#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "base/geometry.hpp"

namespace sugi::parse {

// Beyond any drawing, yet small enough to add up.
constexpr double kFarthestPlace = 1e12;

// "x,y", "left,bottom,right,top" and the like. Whatever follows a number, such as "!", is ignored.
template <std::size_t Count>
std::optional<std::array<double, Count>> readCoordinates(std::string_view text) {
  std::array<double, Count> values{};
  for (double& value : values) {
    std::string_view part = ascii::takeUntil(text, ",");
    const std::optional<double> number = takeDecimal(part);
    if (!number || std::abs(*number) > kFarthestPlace) return std::nullopt;
    value = *number;
  }
  return values;
}

// `bounds` is the graph's bb.
inline Point fromTopLeft(Point point, const std::array<double, 4>& bounds) {
  const auto [left, bottom, right, top] = bounds;
  const bool yDown = bottom > top;  // written with -y
  return {point.x - left, yDown ? point.y - top : top - point.y};
}

}  // namespace sugi::parse
