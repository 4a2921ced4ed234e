// Trigonometry from plain arithmetic. The C library's differs between platforms in the last bits.
#pragma once

#include "base/geometry.hpp"

namespace sugi {

constexpr double kPi = 3.14159265358979323846;

double sine(double radians);
double cosine(double radians);

}  // namespace sugi
