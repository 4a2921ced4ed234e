#include "base/bezier.hpp"

namespace sugi {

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

}  // namespace sugi
