#include "base/decimal.hpp"

#include <cstdlib>

#include "base/ascii.hpp"

namespace sugi {
namespace {

constexpr double kFullMantissa = 1e18;  // further digits change nothing
constexpr int kLargestExponent = 400;   // beyond every double

bool takeMinus(std::string_view& text) {
  const bool minus = text.starts_with('-');
  if (minus || text.starts_with('+')) text.remove_prefix(1);
  return minus;
}

int takeExponent(std::string_view& text) {
  if (!ascii::startsWith(text, "e")) return 0;
  std::string_view rest = text.substr(1);
  const bool minus = takeMinus(rest);
  int exponent = 0;
  while (!rest.empty() && ascii::isDigit(rest.front())) {
    exponent = std::min(exponent * 10 + (rest.front() - '0'), kLargestExponent);
    rest.remove_prefix(1);
    text = rest;
  }
  return minus ? -exponent : exponent;
}

double timesPowerOfTen(double mantissa, int exponent) {
  if (mantissa == 0) return 0;
  double power = 1;
  for (int left = std::min(std::abs(exponent), kLargestExponent); left > 0; --left) power *= 10;
  return exponent < 0 ? mantissa / power : mantissa * power;
}

}  // namespace

std::optional<double> takeDecimal(std::string_view& text) {
  std::string_view rest = text;
  while (!rest.empty() && ascii::isSpace(rest.front())) rest.remove_prefix(1);
  const bool minus = takeMinus(rest);

  double mantissa = 0;
  int exponent = 0;
  bool anyDigit = false;
  for (bool fraction = false; !rest.empty(); rest.remove_prefix(1)) {
    if (rest.front() == '.' && !fraction) {
      fraction = true;
      continue;
    }
    if (!ascii::isDigit(rest.front())) break;
    anyDigit = true;
    const bool counts = mantissa < kFullMantissa;
    if (counts) mantissa = mantissa * 10 + (rest.front() - '0');
    exponent += (counts ? 0 : 1) - (fraction ? 1 : 0);
  }
  if (!anyDigit) return std::nullopt;

  exponent += takeExponent(rest);
  text = rest;
  const double size = timesPowerOfTen(mantissa, exponent);
  return minus ? -size : size;
}

}  // namespace sugi
