// One cubic Bézier curve.
#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace sugi {

struct Cubic {
  Point from;
  Point fromHandle;
  Point toHandle;
  Point to;

  static constexpr Cubic line(Point a, Point b) {
    return {a, between(a, b, 1.0 / 3), between(a, b, 2.0 / 3), b};
  }

  // From four consecutive points of a spline.
  static constexpr Cubic of(const Point* points) { return {points[0], points[1], points[2], points[3]}; }

  [[nodiscard]] constexpr Point at(double t) const {
    const double u = 1 - t;
    return from * (u * u * u) + fromHandle * (3 * u * u * t) + toHandle * (3 * u * t * t) + to * (t * t * t);
  }

  [[nodiscard]] constexpr Cubic reversed() const { return {to, toHandle, fromHandle, from}; }

  // The part from 0 to t (de Casteljau).
  [[nodiscard]] constexpr Cubic before(double t) const {
    const Point first = between(from, fromHandle, t);
    const Point middle = between(fromHandle, toHandle, t);
    const Point second = between(first, middle, t);
    return {from, first, second, between(second, between(middle, between(toHandle, to, t), t), t)};
  }

  // The part from t to 1.
  [[nodiscard]] constexpr Cubic after(double t) const { return reversed().before(1 - t).reversed(); }

  // Of the curve itself, which is usually smaller than the hull of its handles.
  [[nodiscard]] Box bounds() const;
};

// Appends the points after the curve's first, at `count` equal steps, rounded up and at least one.
void appendChords(const Cubic& curve, double count, std::vector<Point>& points);

// The same with as many steps, up to 400, as keep every chord within `tolerance` of the curve.
void flatten(const Cubic& curve, double tolerance, std::vector<Point>& points);

// The same for the 3n + 1 control points of a spline, with its first point.
std::vector<Point> flattened(std::span<const Point> spline, double tolerance);

}  // namespace sugi
