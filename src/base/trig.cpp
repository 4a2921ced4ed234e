#include "base/trig.hpp"

namespace sugi {

double sine(double radians) {
  double x = radians - 2 * kPi * std::floor(radians / (2 * kPi) + 0.5);
  if (x > kPi / 2) x = kPi - x;
  if (x < -kPi / 2) x = -kPi - x;
  double sum = 1;
  for (int even = 20; even >= 2; even -= 2) sum = 1 - sum * x * x / (even * (even + 1));
  return x * sum;
}

double cosine(double radians) { return sine(radians + kPi / 2); }

}  // namespace sugi
