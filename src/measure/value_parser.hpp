// The text of one attribute as a number, colours or a style. What makes no sense is warned about.
#pragma once

#include <optional>

#include "measure/budget.hpp"
#include "measure/measured_graph.hpp"
#include "measure/style.hpp"
#include "measure/text_cache.hpp"

namespace sugi::measure {

constexpr double kPointsPerInch = 72;

struct Bounds {
  double least = 0;          // less is raised in silence, as dot does
  double most = 0;           // more is lowered with a warning
  std::string_view limit{};  // the field of Limits that sets `most`, if one does
};

constexpr Bounds kFontSizes{1, 10'000};
constexpr Bounds kPenWidths{0, 1'000};
constexpr Bounds kAngles{-36'000, 36'000};

// These inks are always there.
constexpr Range kBlack{0, 1};
constexpr Range kWhite{1, 1};
constexpr Range kLightGrey{2, 1};

class ValueParser {
 public:
  // `inks` gets the colours that are met.
  ValueParser(std::vector<Ink>& inks, Budget& budget, Reporter& reporter);

  // For lengths in points; in inches.
  [[nodiscard]] Bounds pointBounds() const;
  [[nodiscard]] Bounds inchBounds() const;

  // The setting's whole value as a number. The caller reads `suffix`, if the value ends in it.
  std::optional<double> number(const model::Setting& setting, Bounds bounds, std::string_view suffix = {});

  // The number at the front of `text`, which is all or the rest of the setting's value, and loses that
  // number.
  std::optional<double> takeNumber(const model::Setting& setting, std::string_view& text, Bounds bounds);

  // "x,y", or one number for both, in inches. The result is in points.
  std::optional<Size> inches(const model::Setting& setting, std::string_view suffix = {});

  // Each distinct text is parsed once. Empty if the text is, or names no known colour.
  Range inks(const model::Setting& setting, std::string_view scheme);

  // `setting` may be null. Each distinct text is parsed once.
  Style style(const model::Setting* setting);

  // Warns unless `rest`, the part of the value that was not understood, is blank.
  void checkAllRead(const model::Setting& setting, std::string_view rest);

  void reject(const model::Setting& setting, std::string_view expected);

 private:
  Range addInks(const model::Setting& setting, std::string_view scheme);
  Style parseStyle(const model::Setting& setting);

  std::vector<Ink>& inks_;
  Budget& budget_;
  Reporter& reporter_;
  model::NameTable schemes_;
  TextCache<Range> knownInks_;
  TextCache<Style> knownStyles_;
};

}  // namespace sugi::measure
