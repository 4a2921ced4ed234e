#include "base/decimal.hpp"

#include <fast_float/fast_float.h>

#include "base/ascii.hpp"

namespace sugi {

std::optional<double> takeDecimal(std::string_view& text) {
  std::string_view rest = text;
  while (!rest.empty() && ascii::isSpace(rest.front())) rest.remove_prefix(1);
  // fast_float takes no plus sign, and does take "inf" and "nan".
  const bool minus = rest.starts_with('-');
  if (minus || rest.starts_with('+')) rest.remove_prefix(1);
  if (rest.empty() || !(ascii::isDigit(rest.front()) || rest.front() == '.')) return std::nullopt;

  double size = 0;
  const auto [end, error] = fast_float::from_chars(rest.data(), rest.data() + rest.size(), size);
  if (error == std::errc::invalid_argument) return std::nullopt;
  text.remove_prefix(end - text.data());
  return minus ? -size : size;
}

}  // namespace sugi
