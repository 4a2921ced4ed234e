#include "measure/style.hpp"

#include "base/ascii.hpp"
#include "measure/values.hpp"

namespace sugi::measure {
namespace {

constexpr double kBoldWidth = 2;
constexpr int kMarksInAWedge = 2;

void fillWith(Blend blend, Style& style) {
  style.filled = true;
  style.blend = blend;
}

// False if the word is unknown.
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

Style parseStyleWords(Workshop& shop, const model::Setting& setting) {
  Style style;
  for (std::string_view rest = setting.value; !rest.empty();) {
    const std::string_view word = ascii::takeUntil(rest, ", \t\r\n()");
    if (ascii::equals(word, "setlinewidth")) {
      rest.remove_prefix(std::min(rest.find_first_not_of("( "), rest.size()));
      style.penWidth = takeNumber(shop, setting, rest, kPenWidths).value_or(style.penWidth);
    } else if (!applyStyleWord(word, style)) {
      shop.warn("unknown style " + quoted(word) + " is ignored", setting.at);
    }
  }
  return style;
}

}  // namespace

Style parseStyle(Workshop& shop, const model::Setting* setting) {
  if (setting == nullptr) return {};
  return shop.styles.get(0, setting->value, [&] { return parseStyleWords(shop, *setting); });
}

Style readStyle(Workshop& shop, const Values& values) {
  Style style = parseStyle(shop, values.find(Attr::Style));
  style.penWidth = values.number(Attr::PenWidth, kPenWidths).value_or(style.penWidth);
  return style;
}

Fill readFill(Workshop& shop, const Values& values, const Style& style, Range inks) {
  if (inks.count > 1) shop.spendMarks(kMarksInAWedge * inks.count);
  return {inks, style.blend, inks.count > 1 ? values.number(Attr::GradientAngle, kAngles).value_or(0) : 0};
}

}  // namespace sugi::measure
