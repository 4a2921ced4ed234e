#include "measure/colours.hpp"

#include <string>

#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "measure/colour_names.hpp"

namespace sugi::measure {
namespace {

constexpr Colour kClear{255, 255, 254, 0};       // as dot spells it in xdot
constexpr std::size_t kLongestColourName = 128;  // longer than any that is known, even with its scheme

// dot cuts the fraction off too.
std::uint8_t toByte(double share) { return static_cast<std::uint8_t>(share * 255); }

std::string canonical(std::string_view name) {
  std::string plain;
  for (const char c : ascii::trimmed(name).substr(0, kLongestColourName)) {
    if (!ascii::isSpace(c)) plain += ascii::lower(c);
  }
  return plain;
}

std::optional<Ink> parseHexColour(std::string_view digits) {
  if (digits.size() != 3 && digits.size() != 4 && digits.size() != 6 && digits.size() != 8)
    return std::nullopt;
  const std::size_t step = digits.size() <= 4 ? 1 : 2;
  std::uint8_t channels[4] = {0, 0, 0, 255};
  for (std::size_t at = 0; at < digits.size(); at += step) {
    const int high = ascii::hexValue(digits[at]);
    const int low = ascii::hexValue(digits[at + step - 1]);
    if (high < 0 || low < 0) return std::nullopt;
    channels[at / step] = static_cast<std::uint8_t>(high * 16 + low);
  }
  return Ink{{channels[0], channels[1], channels[2], channels[3]}, {}};
}

// Removes what it reads from the text.
std::optional<Ink> parseHsvColour(std::string_view& text) {
  double parts[4] = {0, 0, 0, 1};
  for (int i = 0; i < 4; ++i) {
    const std::optional<double> part = takeDecimal(text);
    if (!part && i < 3) return std::nullopt;
    parts[i] = std::clamp(part.value_or(1), 0.0, 1.0);
    text.remove_prefix(std::min(text.find_first_not_of(", \t"), text.size()));
  }
  Colour colour = fromHsv(parts[0], parts[1], parts[2]);
  colour.alpha = toByte(parts[3]);
  return Ink{colour, {}};
}

std::optional<Ink> findNamedColour(std::string_view name, std::string_view scheme) {
  if (name == "transparent" || name == "invis") return Ink{kClear, "transparent"};
  if (name == "none") return Ink{kClear, "none"};
  std::optional<Ink> ink;
  if (!scheme.empty()) ink = scheme == "svg" ? findSvgColour(name) : findBrewerColour(scheme, name);
  return ink ? ink : findX11Colour(name);
}

// Colours without a share divide the rest; if there are none, the last colour takes it.
void completeShares(std::vector<Ink>& inks) {
  double left = 1;
  int unweighted = 0;
  const bool weighted = std::any_of(inks.begin(), inks.end(), [](const Ink& ink) { return ink.weighted; });
  for (Ink& ink : inks) {
    if (ink.weighted) {
      ink.share = std::clamp(ink.share, 0.0, left);
      left -= ink.share;
    } else {
      ++unweighted;
    }
  }
  if (unweighted == 0) inks.back().share += left;
  for (Ink& ink : inks) {
    if (!ink.weighted) ink.share = left / unweighted;
    ink.weighted = weighted;
  }
}

}  // namespace

Colour fromHsv(double hue, double saturation, double value) {
  const double sixths = hue >= 1 ? 0 : hue * 6;
  const int sector = static_cast<int>(sixths);
  const double within = sixths - sector;
  const std::uint8_t top = toByte(value);
  const std::uint8_t bottom = toByte(value * (1 - saturation));
  const std::uint8_t falling = toByte(value * (1 - saturation * within));
  const std::uint8_t rising = toByte(value * (1 - saturation * (1 - within)));
  switch (sector) {
    case 0: return {top, rising, bottom};
    case 1: return {falling, top, bottom};
    case 2: return {bottom, top, rising};
    case 3: return {bottom, falling, top};
    case 4: return {rising, bottom, top};
    default: return {top, bottom, falling};
  }
}

std::optional<Ink> parseColour(std::string_view text, std::string_view scheme) {
  std::string_view numbers = text;
  if (const std::optional<Ink> hsv = parseHsvColour(numbers)) return hsv;
  const std::string plain = canonical(text);
  std::string_view name = plain;
  if (name.starts_with('#')) return parseHexColour(name.substr(1));
  if (name.starts_with("//")) {
    name.remove_prefix(2);
  } else if (name.starts_with('/')) {
    name.remove_prefix(1);
    scheme = name.find('/') == std::string_view::npos ? std::string_view() : ascii::takeUntil(name, "/");
  }
  return findNamedColour(name, canonical(scheme));
}

ColourList parseColourList(std::string_view text, std::string_view scheme) {
  ColourList list;
  bool anyKnown = false;
  while (!text.empty() && list.inks.size() < kMostColours) {
    std::string_view item = ascii::takeUntil(text, ":");
    if (ascii::trimmed(item).empty()) continue;
    const std::string_view name = ascii::trimmed(ascii::takeUntil(item, ";"));
    const std::optional<Ink> known = parseColour(name, scheme);
    anyKnown |= known.has_value();
    if (!known && list.unknown.empty()) list.unknown = name;

    Ink& ink = list.inks.emplace_back(known.value_or(Ink{{}, "black"}));
    const std::optional<double> share = takeDecimal(item);
    ink.weighted = share.has_value();
    ink.share = share.value_or(0);
    if (std::string_view rest = name; list.unread.empty() && parseHsvColour(rest)) list.unread = rest;
    if (list.unread.empty()) list.unread = ascii::trimmed(item);
  }
  list.tooLong = !text.empty();
  if (anyKnown) {
    completeShares(list.inks);
  } else {
    list.inks.clear();
  }
  return list;
}

}  // namespace sugi::measure
