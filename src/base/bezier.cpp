#include "base/bezier.hpp"

namespace sugi {
namespace {

// The second differences of Wang's formula, less the part that only changes speed along the curve.
double bendOf(const Cubic& curve) {
  const Point legs[] = {curve.fromHandle - curve.from, curve.toHandle - curve.fromHandle,
                        curve.to - curve.toHandle};
  const Point chord = unit(curve.to - curve.from);
  double swerve = 0;  // the sine of the greatest angle between the curve and its chord
  for (const Point leg : legs) {
    if (leg != Point{})
      swerve = std::max(swerve, dot(leg, chord) > 0 ? std::abs(cross(unit(leg), chord)) : 1);
  }
  const auto sideways = [&](Point change) {
    return swerve == 1 ? length(change)
                       : std::min(length(change),
                                  std::abs(cross(change, chord)) + std::abs(dot(change, chord)) * swerve);
  };
  return std::max(sideways(legs[1] - legs[0]), sideways(legs[2] - legs[1]));
}

}  // namespace

Box Cubic::bounds() const {
  Box box = united(united(kNoBox, from), to);
  if (contains(box, fromHandle) && contains(box, toHandle)) return box;
  const auto include = [&](double t) {
    if (t > 0 && t < 1) box = united(box, at(t));
  };
  for (const auto axis : {&Point::x, &Point::y}) {
    // The extremes are the roots of the derivative, a t^2 + 2 b t + c.
    const double a = to.*axis - from.*axis + 3 * (fromHandle.*axis - toHandle.*axis);
    const double b = from.*axis - 2 * fromHandle.*axis + toHandle.*axis;
    const double c = fromHandle.*axis - from.*axis;
    if (std::abs(a) < 1e-9) {
      if (b != 0) include(-c / (2 * b));
    } else if (const double discriminant = b * b - a * c; discriminant >= 0) {
      include((-b + std::sqrt(discriminant)) / a);
      include((-b - std::sqrt(discriminant)) / a);
    }
  }
  return box;
}

void appendChords(const Cubic& curve, double count, std::vector<Point>& points) {
  const int chords = static_cast<int>(std::ceil(count));
  for (int chord = 1; chord < chords; ++chord)
    points.push_back(curve.at(static_cast<double>(chord) / chords));
  points.push_back(curve.to);
}

// Wang, "The subdivision method for finding the intersection between two Bézier curves or surfaces" (1984).
void flatten(const Cubic& curve, double tolerance, std::vector<Point>& points) {
  constexpr double kMostChords = 400;
  appendChords(curve, std::min(kMostChords, std::sqrt(0.75 * bendOf(curve) / tolerance)), points);
}

std::vector<Point> flattened(std::span<const Point> spline, double tolerance) {
  std::vector<Point> line{spline.front()};
  for (std::size_t at = 0; at + 3 < spline.size(); at += 3) flatten(Cubic::of(&spline[at]), tolerance, line);
  return line;
}

}  // namespace sugi
