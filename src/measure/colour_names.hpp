// The colour schemes. Names must be in lower case, without spaces.
#pragma once

#include <optional>

#include "measure/measured_graph.hpp"

namespace sugi::measure {

constexpr Colour opaque(std::uint32_t rgb) {
  return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
          static_cast<std::uint8_t>(rgb)};
}

// With the names that only CSS has.
std::optional<Ink> findX11Colour(std::string_view name);

std::optional<Ink> findSvgColour(std::string_view name);

// For example "blues9" and "3".
std::optional<Ink> findBrewerColour(std::string_view scheme, std::string_view name);

}  // namespace sugi::measure
