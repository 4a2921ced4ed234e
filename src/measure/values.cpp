#include "measure/values.hpp"

#include "base/ascii.hpp"
#include "base/decimal.hpp"

namespace sugi::measure {
namespace {

std::string assignment(const model::Setting& setting) {
  return std::string(setting.name) + "=" + quoted(setting.value);
}

std::string oneOf(std::initializer_list<std::string_view> words) {
  std::string expected = "one of";
  for (const std::string_view word : words) expected.append(" ").append(word).append(",");
  expected.pop_back();
  return expected;
}

std::string_view withoutSuffix(std::string_view value, std::string_view suffix) {
  value = ascii::trimmed(value);
  if (value.ends_with(suffix)) value.remove_suffix(suffix.size());
  return value;
}

}  // namespace

Bounds pointBounds(const Limits& limits) { return {0, static_cast<double>(limits.coordinate), "coordinate"}; }

Bounds inchBounds(const Limits& limits) {
  return {0, static_cast<double>(limits.coordinate) / kPointsPerInch, "coordinate"};
}

std::optional<double> takeNumber(Workshop& shop, const model::Setting& setting, std::string_view& text,
                                 Bounds bounds) {
  const std::optional<double> number = takeDecimal(text);
  if (!number) {
    shop.warn(assignment(setting) + " is ignored: expected a number", setting.at);
    return std::nullopt;
  }
  if (*number > bounds.most) {
    const std::string field = bounds.limit.empty() ? "" : " (limit: " + std::string(bounds.limit) + ")";
    shop.warn(assignment(setting) + " is lowered to the limit of " +
                  std::to_string(static_cast<std::int64_t>(bounds.most)) + field,
              setting.at);
  }
  return std::max(bounds.least, std::min(*number, bounds.most));
}

std::optional<double> readNumber(Workshop& shop, const model::Setting& setting, Bounds bounds,
                                 std::string_view suffix) {
  std::string_view rest = withoutSuffix(setting.value, suffix);
  const std::optional<double> number = takeNumber(shop, setting, rest, bounds);
  if (number) checkAllRead(shop, setting, rest);
  return number;
}

void checkAllRead(Workshop& shop, const model::Setting& setting, std::string_view rest) {
  rest = ascii::trimmed(rest);
  if (!rest.empty())
    shop.warn(assignment(setting) + " is read only in part: " + quoted(rest) + " is ignored", setting.at);
}

void Values::enter(model::ListId list, Table& table) const {
  for (const model::Setting& setting : shop_.graph.list(list)) {
    if (setting.key == Attr::Unknown) continue;
    table[static_cast<std::size_t>(setting.key)] = &setting;

    const model::AttrInfo& info = model::infoOf(setting.key);
    if (info.support == model::Support::Ignored && info.appliesTo(owner_) && !setting.value.empty()) {
      std::string reason(info.reason.substr(0, info.reason.size() - 1));
      reason.front() = ascii::lower(reason.front());
      shop_.warn(std::string(info.name) + " is ignored: " + reason, setting.at);
    }
  }
}

void Values::load(model::Settings settings, Offset at) {
  shop_.at = at;
  if (settings.inherited != inherited_) {
    inherited_ = settings.inherited;
    defaults_.fill(nullptr);
    enter(inherited_, defaults_);
  }
  settings_ = defaults_;
  enter(settings.own, settings_);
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
  checkAllRead(shop_, *find(key), value.substr(read));
  return ascii::lower(value.front());
}

bool Values::flag(Attr key, bool otherwise) const {
  if (find(key) == nullptr) return otherwise;
  std::string_view value = ascii::trimmed(text(key));
  if (ascii::isOneOf(value, {"true", "yes"})) return true;
  if (ascii::isOneOf(value, {"false", "no", "none"})) return false;
  if (const std::optional<double> number = takeDecimal(value)) {
    checkAllRead(shop_, *find(key), value);
    return std::abs(*number) >= 1;
  }
  reject(key, "true or false");
  return otherwise;
}

std::optional<double> Values::number(Attr key, Bounds bounds, std::string_view suffix) const {
  const model::Setting* setting = find(key);
  return setting != nullptr ? readNumber(shop_, *setting, bounds, suffix) : std::nullopt;
}

std::optional<Size> Values::inches(Attr key, std::string_view suffix) const {
  const model::Setting* setting = find(key);
  if (setting == nullptr) return std::nullopt;
  std::string_view value = withoutSuffix(setting->value, suffix);
  const Bounds bounds = inchBounds(shop_.context.limits);
  const std::optional<double> across = takeNumber(shop_, *setting, value, bounds);
  if (!across) return std::nullopt;

  value = ascii::trimmed(value);
  std::optional<double> down;
  if (value.starts_with(',')) {
    value.remove_prefix(1);
    if (std::string_view ahead = value; takeDecimal(ahead)) down = takeNumber(shop_, *setting, value, bounds);
  }
  checkAllRead(shop_, *setting, value);
  return Size{*across * kPointsPerInch, down.value_or(*across) * kPointsPerInch};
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
    const Range found = shop_.inks(setting->value, text(Attr::ColorScheme), setting->at);
    if (found.count > 0) return found;
  }
  return otherwise;
}

void Values::reject(Attr key, std::string_view expected) const {
  shop_.warn(assignment(*stated(key)) + " is ignored: expected " + std::string(expected), stated(key)->at);
}

layout::EdgeOrder readOrdering(const Values& values) {
  return static_cast<layout::EdgeOrder>(values.choice(Attr::Ordering, {"out", "in"}).value_or(-1) + 1);
}

char readLabelLocation(const Values& values) {
  return values.initial(Attr::LabelLoc, {"top", "center", "centre", "middle", "bottom"});
}

layout::Align readLabelAlign(const Values& values) {
  const char side = values.initial(Attr::LabelJust, {"left", "center", "centre", "right"});
  return side == 'l' ? layout::Align::Left : (side == 'r' ? layout::Align::Right : layout::Align::Centre);
}

}  // namespace sugi::measure
