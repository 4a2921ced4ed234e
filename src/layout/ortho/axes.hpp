// Geometry by axis, so that one piece of code serves both level and upright segments.
#pragma once

#include <array>

#include "base/geometry.hpp"

namespace sugi::layout::ortho {

constexpr double kHair = 0.01;  // too little to see

enum Axis { kX, kY };

// A heading, or the side of a box that faces that way.
enum Side { kEast, kSouth, kWest, kNorth };

constexpr std::array<Axis, 2> kAxes{kX, kY};
constexpr std::array<Side, 4> kSides{kEast, kSouth, kWest, kNorth};

constexpr Axis other(Axis axis) { return axis == kX ? kY : kX; }
constexpr Axis axisOf(Side side) { return side == kEast || side == kWest ? kX : kY; }
constexpr Side opposite(Side side) { return kSides[(side + 2) % 4]; }
constexpr Side towards(Axis axis, bool rising) { return kSides[(axis == kX ? 0 : 1) + (rising ? 0 : 2)]; }
constexpr double signOf(Side side) { return side == kEast || side == kSouth ? 1 : -1; }

struct Interval {
  double low;
  double high;

  [[nodiscard]] constexpr double size() const { return high - low; }
  [[nodiscard]] constexpr double middle() const { return (low + high) / 2; }
  [[nodiscard]] constexpr bool holds(double value) const { return value >= low && value <= high; }
  [[nodiscard]] constexpr double nearest(double value) const { return std::max(low, std::min(high, value)); }
  [[nodiscard]] constexpr Interval widened(double by) const { return {low - by, high + by}; }

  // Its size is negative if the two are apart.
  [[nodiscard]] constexpr Interval within(Interval limits) const {
    return {std::max(low, limits.low), std::min(high, limits.high)};
  }
};

constexpr Interval fromTo(double a, double b) { return {std::min(a, b), std::max(a, b)}; }

constexpr double& coordinate(Point& point, Axis axis) { return axis == kX ? point.x : point.y; }
constexpr double coordinate(const Point& point, Axis axis) { return axis == kX ? point.x : point.y; }

constexpr Interval extent(const Box& box, Axis axis) {
  return axis == kX ? Interval{box.left, box.right} : Interval{box.top, box.bottom};
}

constexpr double borderOf(const Box& box, Side side) {
  const Interval range = extent(box, axisOf(side));
  return signOf(side) > 0 ? range.high : range.low;
}

constexpr Point pointAt(Axis axis, double along, double across) {
  return axis == kX ? Point{along, across} : Point{across, along};
}

constexpr Box boxAt(Axis axis, Interval along, Interval across) {
  return axis == kX ? Box{along.low, across.low, along.high, across.high}
                    : Box{across.low, along.low, across.high, along.high};
}

}  // namespace sugi::layout::ortho
