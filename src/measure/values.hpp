// The attributes of one object, as typed values. A value that makes no sense is warned about and replaced.
#pragma once

#include <array>
#include <initializer_list>

#include "measure/value_parser.hpp"

namespace sugi::measure {

using model::Attr;

class Values {
 public:
  Values(const model::Graph& graph, model::Owner owner, ValueParser& parser, Reporter& reporter)
      : graph_(graph), owner_(owner), parser_(parser), reporter_(reporter) {}

  // Turns to another object, on which the budget must have been spent.
  void load(model::Settings settings);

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

  // With `penwidth`, which overrides the style's own width.
  [[nodiscard]] Style style() const;

  void reject(Attr key, std::string_view expected) const { parser_.reject(*stated(key), expected); }
  void warn(std::string message, Offset at) const { reporter_.warn(std::move(message), at); }

  [[nodiscard]] Reporter& reporter() const { return reporter_; }

  // For values with a syntax of their own.
  [[nodiscard]] ValueParser& parser() const { return parser_; }

 private:
  using Table = std::array<const model::Setting*, model::kAttrCount + 1>;

  void enter(model::ListId list, Table& table) const;

  const model::Graph& graph_;
  model::Owner owner_;
  ValueParser& parser_;
  Reporter& reporter_;
  model::ListId inherited_ = model::kEmptyList;
  model::ListId own_ = model::kEmptyList;
  Table defaults_{};
  Table settings_{};
};

// In the style's blend, at the object's `gradientangle`.
Fill readFill(Budget& budget, const Values& values, const Style& style, Range inks);

layout::EdgeOrder readOrdering(const Values& values);
std::optional<layout::Direction> readDirection(const Values& values);
layout::Lanes readLanes(const Values& values);
layout::Compass readDock(const Values& values);
char readLabelLocation(const Values& values);  // 't' for the top, 'b' for the bottom
layout::Align readLabelAlign(const Values& values);

}  // namespace sugi::measure
