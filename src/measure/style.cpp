#include "measure/style.hpp"

#include "base/ascii.hpp"

namespace sugi::measure {
namespace {

constexpr double kBoldWidth = 2;

void fillWith(Blend blend, Style& style) {
  style.filled = true;
  style.blend = blend;
}

}  // namespace

bool applyStyleWord(std::string_view word, Style& style) {
  const auto is = [word](std::string_view name) { return ascii::equals(word, name); };
  // clang-format off
  if (is("filled")) style.filled = true;
  else if (is("solid")) style.dash = Dash::Solid;
  else if (is("dashed")) style.dash = Dash::Dashed;
  else if (is("dotted")) style.dash = Dash::Dotted;
  else if (is("bold")) style.penWidth = kBoldWidth;
  else if (is("rounded")) style.rounded = true;
  else if (is("invis") || is("invisible")) style.invisible = true;
  else if (is("diagonals")) style.diagonals = true;
  else if (is("tapered")) style.tapered = true;
  else if (is("radial")) fillWith(Blend::Radial, style);
  else if (is("striped")) fillWith(Blend::Stripes, style);
  else if (is("wedged")) fillWith(Blend::Wedges, style);
  else return word.empty() || is("unfilled");
  // clang-format on
  return true;
}

}  // namespace sugi::measure
