// The attributes of one object, as typed values. A value that makes no sense is warned about and replaced.
#pragma once

#include <array>
#include <initializer_list>

#include "measure/workshop.hpp"

namespace sugi::measure {

using model::Attr;

struct Bounds {
  double least = 0;          // less is raised in silence, as dot does
  double most = 0;           // more is lowered with a warning
  std::string_view limit{};  // the field of Limits that sets `most`, if one does
};

constexpr Bounds kFontSizes{1, 10'000};
constexpr Bounds kPenWidths{0, 1'000};
constexpr Bounds kAngles{-36'000, 36'000};

// For lengths in points; in inches.
Bounds pointBounds(const Limits& limits);
Bounds inchBounds(const Limits& limits);

// The number at the front of `text`, which is all or the rest of the setting's value, and loses that number.
std::optional<double> takeNumber(Workshop& shop, const model::Setting& setting, std::string_view& text,
                                 Bounds bounds);

// The setting's whole value as a number. The caller reads `suffix`, if the value ends in it.
std::optional<double> readNumber(Workshop& shop, const model::Setting& setting, Bounds bounds,
                                 std::string_view suffix = {});

// Warns unless `rest`, the part of the value that was not understood, is blank.
void checkAllRead(Workshop& shop, const model::Setting& setting, std::string_view rest);

class Values {
 public:
  Values(Workshop& shop, model::Owner owner) : shop_(shop), owner_(owner) {}

  // Turns to another object, on which the workshop must have spent.
  void load(model::Settings settings, Offset at);

  // Null if the attribute is not set, or is empty.
  [[nodiscard]] const model::Setting* find(Attr key) const {
    const model::Setting* setting = stated(key);
    return setting != nullptr && !setting->value.empty() ? setting : nullptr;
  }

  // The first that is set.
  [[nodiscard]] const model::Setting* find(std::initializer_list<Attr> keys) const;

  // Also if it is empty.
  [[nodiscard]] const model::Setting* stated(Attr key) const {
    return settings_[static_cast<std::size_t>(key)];
  }

  // Whether the object sets it itself.
  [[nodiscard]] bool owns(Attr key) const { return stated(key) != defaults_[static_cast<std::size_t>(key)]; }

  [[nodiscard]] std::string_view text(Attr key) const {
    return stated(key) != nullptr ? stated(key)->value : std::string_view();
  }

  // The value's first letter in lower case, which is all that dot reads of it; 0 if it starts none of the
  // words.
  [[nodiscard]] char initial(Attr key, std::initializer_list<std::string_view> words) const;

  [[nodiscard]] bool flag(Attr key, bool otherwise = false) const;

  [[nodiscard]] std::optional<double> number(Attr key, Bounds bounds, std::string_view suffix = {}) const;

  // "x,y", or one number for both, in inches. The result is in points.
  [[nodiscard]] std::optional<Size> inches(Attr key, std::string_view suffix = {}) const;

  // The place of the value among the words, in any case.
  [[nodiscard]] std::optional<int> choice(Attr key, std::initializer_list<std::string_view> words) const;

  // Of the first attribute that names a colour.
  [[nodiscard]] Range inks(std::initializer_list<Attr> keys, Range otherwise = {}) const;

  void reject(Attr key, std::string_view expected) const;

 private:
  using Table = std::array<const model::Setting*, model::kAttrCount + 1>;

  void enter(model::ListId list, Table& table) const;

  Workshop& shop_;
  model::Owner owner_;
  model::ListId inherited_ = model::kEmptyList;
  Table defaults_{};
  Table settings_{};
};

layout::EdgeOrder readOrdering(const Values& values);
char readLabelLocation(const Values& values);  // 't' for the top, 'b' for the bottom
layout::Align readLabelAlign(const Values& values);

}  // namespace sugi::measure
