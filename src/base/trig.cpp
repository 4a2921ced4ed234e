#include "base/trig.hpp"

namespace sugi {
namespace {

// For 0 <= slope <= 1. Halving the angle twice makes the Taylor series converge in a few terms.
double arcTangent(double slope) {
  slope /= 1 + std::sqrt(1 + slope * slope);
  slope /= 1 + std::sqrt(1 + slope * slope);
  double sum = 0;
  for (int odd = 21; odd >= 1; odd -= 2) sum = 1.0 / odd - slope * slope * sum;
  return 4 * slope * sum;
}

}  // namespace

double sine(double radians) {
  double x = radians - 2 * kPi * std::floor(radians / (2 * kPi) + 0.5);
  if (x > kPi / 2) x = kPi - x;
  if (x < -kPi / 2) x = -kPi - x;
  double sum = 1;
  for (int even = 20; even >= 2; even -= 2) sum = 1 - sum * x * x / (even * (even + 1));
  return x * sum;
}

double cosine(double radians) { return sine(radians + kPi / 2); }

double angleOf(Point direction) {
  const double x = std::abs(direction.x);
  const double y = std::abs(direction.y);
  if (x == 0 && y == 0) return 0;
  double angle = y <= x ? arcTangent(y / x) : kPi / 2 - arcTangent(x / y);
  if (direction.x < 0) angle = kPi - angle;
  return direction.y < 0 ? -angle : angle;
}

}  // namespace sugi
