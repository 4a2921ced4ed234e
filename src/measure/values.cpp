#include "measure/values.hpp"

#include "base/ascii.hpp"
#include "base/decimal.hpp"

namespace sugi::measure {
namespace {

constexpr int kMarksInAWedge = 2;

std::string oneOf(std::initializer_list<std::string_view> words) {
  std::string expected = "one of";
  for (const std::string_view word : words) expected.append(" ").append(word).append(",");
  expected.pop_back();
  return expected;
}

}  // namespace

void Values::enter(model::ListId list, Table& table) const {
  for (const model::Setting& setting : graph_.list(list)) {
    if (setting.key == Attr::Unknown) continue;
    table[static_cast<std::size_t>(setting.key)] = &setting;

    const model::AttrInfo& info = model::infoOf(setting.key);
    if (info.support == model::Support::Ignored && info.appliesTo(owner_) && !setting.value.empty()) {
      std::string reason(info.reason.substr(0, info.reason.size() - 1));
      reason.front() = ascii::lower(reason.front());
      warn(std::string(info.name) + " is ignored: " + reason, setting.at);
    }
  }
}

void Values::load(model::Settings settings) {
  if (settings.inherited != inherited_) {
    inherited_ = settings.inherited;
    defaults_.fill(nullptr);
    enter(inherited_, defaults_);
    settings_ = defaults_;
  } else {
    for (const model::Setting& setting : graph_.list(own_)) {
      const auto key = static_cast<std::size_t>(setting.key);
      settings_[key] = defaults_[key];
    }
  }
  own_ = settings.own;
  enter(own_, settings_);
}

const model::Setting* Values::find(std::initializer_list<Attr> keys) const {
  for (const Attr key : keys) {
    if (const model::Setting* setting = find(key)) return setting;
  }
  return nullptr;
}

char Values::initial(Attr key, std::initializer_list<std::string_view> words) const {
  if (find(key) == nullptr) return '\0';
  const std::string_view value = ascii::trimmed(text(key));
  std::size_t read = 0;
  for (const std::string_view word : words) {
    while (read < word.size() && ascii::startsWith(value, word.substr(0, read + 1))) ++read;
  }
  if (read == 0) {
    reject(key, oneOf(words));
    return '\0';
  }
  parser_.checkAllRead(*find(key), value.substr(read));
  return ascii::lower(value.front());
}

bool Values::flag(Attr key, bool otherwise) const {
  if (find(key) == nullptr) return otherwise;
  std::string_view value = ascii::trimmed(text(key));
  if (ascii::isOneOf(value, {"true", "yes"})) return true;
  if (ascii::isOneOf(value, {"false", "no", "none"})) return false;
  if (const std::optional<double> number = takeDecimal(value)) {
    parser_.checkAllRead(*find(key), value);
    return std::abs(*number) >= 1;
  }
  reject(key, "true or false");
  return otherwise;
}

std::optional<double> Values::number(Attr key, Bounds bounds, std::string_view suffix) const {
  const model::Setting* setting = find(key);
  return setting != nullptr ? parser_.number(*setting, bounds, suffix) : std::nullopt;
}

std::optional<Size> Values::inches(Attr key, std::string_view suffix) const {
  const model::Setting* setting = find(key);
  return setting != nullptr ? parser_.inches(*setting, suffix) : std::nullopt;
}

std::optional<int> Values::choice(Attr key, std::initializer_list<std::string_view> words) const {
  if (find(key) == nullptr) return std::nullopt;
  const std::string_view value = ascii::trimmed(text(key));
  for (const std::string_view& word : words) {
    if (ascii::equals(value, word)) return static_cast<int>(&word - words.begin());
  }
  reject(key, oneOf(words));
  return std::nullopt;
}

Range Values::inks(std::initializer_list<Attr> keys, Range otherwise) const {
  for (const Attr key : keys) {
    const model::Setting* setting = find(key);
    if (setting == nullptr) continue;
    const Range found = parser_.inks(*setting, text(Attr::ColorScheme));
    if (found.count > 0) return found;
  }
  return otherwise;
}

Style Values::style() const {
  Style parsed = parser_.style(find(Attr::Style));
  parsed.penWidth = number(Attr::PenWidth, kPenWidths).value_or(parsed.penWidth);
  return parsed;
}

Fill readFill(Budget& budget, const Values& values, const Style& style, Range inks) {
  if (inks.count > 1) budget.spendMarks(kMarksInAWedge * inks.count);
  return {inks, style.blend, inks.count > 1 ? values.number(Attr::GradientAngle, kAngles).value_or(0) : 0};
}

layout::EdgeOrder readOrdering(const Values& values) {
  return static_cast<layout::EdgeOrder>(values.choice(Attr::Ordering, {"out", "in"}).value_or(-1) + 1);
}

std::optional<layout::Direction> readDirection(const Values& values) {
  const std::optional<int> choice = values.choice(Attr::RankDir, {"tb", "bt", "lr", "rl", "td"});
  return choice ? std::optional(static_cast<layout::Direction>(*choice % 4)) : std::nullopt;
}

layout::Lanes readLanes(const Values& values) {
  const std::string_view value = ascii::trimmed(values.text(Attr::Lanes));
  if (ascii::isOneOf(value, {"yes", "1"})) return layout::Lanes::Along;
  if (ascii::isOneOf(value, {"no", "0"})) return layout::Lanes::None;
  return static_cast<layout::Lanes>(values.choice(Attr::Lanes, {"false", "true", "across"}).value_or(0));
}

layout::Compass readDock(const Values& values) {
  return static_cast<layout::Compass>(
      values.choice(Attr::Dock, {"none", "n", "ne", "e", "se", "s", "sw", "w", "nw"}).value_or(0));
}

char readLabelLocation(const Values& values) {
  return values.initial(Attr::LabelLoc, {"top", "center", "centre", "middle", "bottom"});
}

layout::Align readLabelAlign(const Values& values) {
  const char side = values.initial(Attr::LabelJust, {"left", "center", "centre", "right"});
  return side == 'l' ? layout::Align::Left : (side == 'r' ? layout::Align::Right : layout::Align::Centre);
}

}  // namespace sugi::measure
