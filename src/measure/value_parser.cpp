#include "measure/value_parser.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "measure/colours.hpp"

namespace sugi::measure {
namespace {

std::string assignment(const model::Setting& setting) {
  return std::string(setting.name) + "=" + quoted(setting.value);
}

std::string_view withoutSuffix(std::string_view value, std::string_view suffix) {
  if (suffix.empty()) return value;
  value = ascii::trimmed(value);
  if (value.ends_with(suffix)) value.remove_suffix(suffix.size());
  return value;
}

}  // namespace

ValueParser::ValueParser(std::vector<Ink>& inks, Budget& budget, Reporter& reporter)
    : inks_(inks), budget_(budget), reporter_(reporter) {
  inks_ = {{{0, 0, 0}, "black"}, {{255, 255, 255}, "white"}, {{211, 211, 211}, "lightgrey"}};
}

Bounds ValueParser::pointBounds() const {
  return {0, static_cast<double>(budget_.limits().coordinate), "coordinate"};
}

Bounds ValueParser::inchBounds() const { return {0, pointBounds().most / kPointsPerInch, "coordinate"}; }

std::optional<double> ValueParser::number(const model::Setting& setting, Bounds bounds,
                                          std::string_view suffix) {
  std::string_view rest = withoutSuffix(setting.value, suffix);
  const std::optional<double> taken = takeNumber(setting, rest, bounds);
  if (taken && !rest.empty()) checkAllRead(setting, rest);
  return taken;
}

std::optional<double> ValueParser::takeNumber(const model::Setting& setting, std::string_view& text,
                                              Bounds bounds) {
  const std::optional<double> taken = takeDecimal(text);
  if (!taken) {
    reject(setting, "a number");
    return std::nullopt;
  }
  if (*taken > bounds.most) {
    const std::string field = bounds.limit.empty() ? "" : " (limit: " + std::string(bounds.limit) + ")";
    reporter_.warn(assignment(setting) + " is lowered to the limit of " +
                       std::to_string(static_cast<std::int64_t>(bounds.most)) + field,
                   setting.at);
  }
  return std::max(bounds.least, std::min(*taken, bounds.most));
}

std::optional<Size> ValueParser::inches(const model::Setting& setting, std::string_view suffix) {
  std::string_view value = withoutSuffix(setting.value, suffix);
  const std::optional<double> across = takeNumber(setting, value, inchBounds());
  if (!across) return std::nullopt;

  value = ascii::trimmed(value);
  std::optional<double> down;
  if (value.starts_with(',')) {
    value.remove_prefix(1);
    if (std::string_view ahead = value; takeDecimal(ahead)) down = takeNumber(setting, value, inchBounds());
  }
  checkAllRead(setting, value);
  return Size{*across * kPointsPerInch, down.value_or(*across) * kPointsPerInch};
}

Range ValueParser::inks(const model::Setting& setting, std::string_view scheme) {
  if (setting.value.empty()) return {};
  if (!scheme.empty()) budget_.spendBytes(scheme.size());
  const int scope = scheme.empty() ? 0 : 1 + schemes_.number(0, scheme);
  return knownInks_.get(scope, setting.value, [&] { return addInks(setting, scheme); });
}

Range ValueParser::addInks(const model::Setting& setting, std::string_view scheme) {
  const ColourList list = parseColourList(setting.value, scheme);
  if (!list.unknown.empty()) reporter_.warn("unknown colour " + quoted(list.unknown), setting.at);
  checkAllRead(setting, list.unread);
  if (list.tooLong)
    reporter_.warn("a list of colours is cut at the limit of " + std::to_string(kMostColours), setting.at);
  budget_.spendMarks(std::max(sizeOf(list.inks) - 1, 0));
  const Range added{sizeOf(inks_), sizeOf(list.inks)};
  inks_.insert(inks_.end(), list.inks.begin(), list.inks.end());
  return added;
}

Style ValueParser::style(const model::Setting* setting) {
  if (setting == nullptr) return {};
  return knownStyles_.get(0, setting->value, [&] { return parseStyle(*setting); });
}

Style ValueParser::parseStyle(const model::Setting& setting) {
  Style parsed;
  for (std::string_view rest = setting.value; !rest.empty();) {
    const std::string_view word = ascii::takeUntil(rest, ", \t\r\n()");
    budget_.countWork(word.size());
    if (ascii::equals(word, "setlinewidth")) {
      rest.remove_prefix(std::min(rest.find_first_not_of("( "), rest.size()));
      parsed.penWidth = takeNumber(setting, rest, kPenWidths).value_or(parsed.penWidth);
    } else if (!applyStyleWord(word, parsed)) {
      reporter_.warn("unknown style " + quoted(word) + " is ignored", setting.at);
    }
  }
  return parsed;
}

void ValueParser::checkAllRead(const model::Setting& setting, std::string_view rest) {
  rest = ascii::trimmed(rest);
  if (!rest.empty())
    reporter_.warn(assignment(setting) + " is read only in part: " + quoted(rest) + " is ignored",
                   setting.at);
}

void ValueParser::reject(const model::Setting& setting, std::string_view expected) {
  reporter_.warn(assignment(setting) + " is ignored: expected " + std::string(expected), setting.at);
}

}  // namespace sugi::measure
