// Sides, directions and axes, so that one piece of code serves for both or all four. y grows downwards.
#pragma once

#include <array>
#include <concepts>

#include "base/geometry.hpp"

namespace sugi::layout {

enum Vertical { kUp, kDown };
enum Horizontal { kLeft, kRight };
enum EdgeEnd { kFirst, kLast };  // of a chain of vertices, or of a route
enum Axis { kX, kY };
enum Side { kEast, kSouth, kWest, kNorth };  // of a box, or the heading that leaves through it

constexpr std::array<Axis, 2> kAxes{kX, kY};
constexpr std::array<Side, 4> kSides{kEast, kSouth, kWest, kNorth};

template <class Key>
concept TwoWay = std::same_as<Key, Vertical> || std::same_as<Key, Horizontal> || std::same_as<Key, EdgeEnd>;

// A value for each of two keys. A key of the wrong kind does not compile.
template <TwoWay Key, class Value>
struct Both : std::array<Value, 2> {
  constexpr Value& operator[](Key key) { return this->data()[key]; }
  constexpr const Value& operator[](Key key) const { return this->data()[key]; }
};

template <TwoWay Key>
constexpr Key opposite(Key key) {
  return static_cast<Key>(1 - key);
}
constexpr int stepOf(TwoWay auto key) { return 2 * key - 1; }
constexpr double signOf(TwoWay auto key) { return stepOf(key); }

// An edge's first end is its upper one, or its left one within a layer.
constexpr EdgeEnd endAt(TwoWay auto key) { return static_cast<EdgeEnd>(key); }

constexpr Side opposite(Side side) { return kSides[(side + 2) % 4]; }
constexpr double signOf(Side side) { return side == kEast || side == kSouth ? 1 : -1; }
constexpr Side sideOf(Vertical way) { return way == kUp ? kNorth : kSouth; }
constexpr Side sideOf(Horizontal way) { return way == kLeft ? kWest : kEast; }
constexpr Axis other(Axis axis) { return axis == kX ? kY : kX; }
constexpr Axis axisOf(Side side) { return side == kEast || side == kWest ? kX : kY; }
constexpr Side towards(Axis axis, bool rising) { return kSides[(axis == kX ? 0 : 1) + (rising ? 0 : 2)]; }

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

constexpr Point outwardOf(Side side) { return pointAt(axisOf(side), signOf(side), 0); }

constexpr Box boxAt(Axis axis, Interval along, Interval across) {
  return axis == kX ? Box{along.low, across.low, along.high, across.high}
                    : Box{across.low, along.low, across.high, along.high};
}

}  // namespace sugi::layout

// For structured bindings.
template <class Key, class Value>
struct std::tuple_size<sugi::layout::Both<Key, Value>> : std::integral_constant<std::size_t, 2> {};
template <std::size_t Index, class Key, class Value>
struct std::tuple_element<Index, sugi::layout::Both<Key, Value>> : std::type_identity<Value> {};
