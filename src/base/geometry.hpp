// Arithmetic on points and boxes.
#pragma once

#include <algorithm>
#include <cmath>

#include "sugi/geometry.hpp"

namespace sugi {

constexpr double kFar = 1e30;  // beyond every coordinate, yet safe to add to

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
constexpr bool operator==(Point a, Point b) { return a.x == b.x && a.y == b.y; }
constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
constexpr Point between(Point a, Point b, double share) { return a + (b - a) * share; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline double distance(Point a, Point b) { return length(a - b); }

// The zero vector stays zero.
inline Point unit(Point a) {
  const double size = length(a);
  return size > 0 ? a * (1 / size) : a;
}

constexpr bool isEmpty(Size size) { return size.width <= 0 && size.height <= 0; }

constexpr Box kNoBox{kFar, kFar, -kFar, -kFar};  // uniting with it changes nothing

constexpr double width(const Box& box) { return box.right - box.left; }
constexpr double height(const Box& box) { return box.bottom - box.top; }
constexpr Point centre(const Box& box) { return {(box.left + box.right) / 2, (box.top + box.bottom) / 2}; }

constexpr Box boxAround(Point middle, Size size) {
  return {middle.x - size.width / 2, middle.y - size.height / 2, middle.x + size.width / 2,
          middle.y + size.height / 2};
}

constexpr Box moved(const Box& box, Point by) {
  return {box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

constexpr Box grown(const Box& box, double by) {
  return {box.left - by, box.top - by, box.right + by, box.bottom + by};
}

constexpr Box united(const Box& a, const Box& b) {
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right),
          std::max(a.bottom, b.bottom)};
}

constexpr Box united(const Box& box, Point p) { return united(box, Box{p.x, p.y, p.x, p.y}); }

constexpr bool contains(const Box& box, Point p) {
  return p.x >= box.left && p.x <= box.right && p.y >= box.top && p.y <= box.bottom;
}

// Boxes that only touch do not overlap.
constexpr bool overlap(const Box& a, const Box& b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

}  // namespace sugi
