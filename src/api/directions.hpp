// Between the public Direction and layout's own.
#pragma once

#include <algorithm>

#include "layout/problem.hpp"
#include "sugi/direction.hpp"

namespace sugi::api {

// In the order of the public enum.
inline constexpr layout::Direction kDirections[] = {
    layout::Direction::TopToBottom, layout::Direction::BottomToTop, layout::Direction::LeftToRight,
    layout::Direction::RightToLeft};

inline Direction publicDirection(layout::Direction direction) {
  return static_cast<Direction>(std::find(std::begin(kDirections), std::end(kDirections), direction) -
                                kDirections);
}

}  // namespace sugi::api
