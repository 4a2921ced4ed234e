// From the names that people write to the nearest built-in family.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "text/builtin_faces.hpp"

namespace sugi::text {

// A name reduced for comparison: lower case, without spaces, hyphens, underscores and quotes.
class FontKey {
 public:
  explicit FontKey(std::string_view name);

  [[nodiscard]] std::string_view view() const { return {letters_.data(), size_}; }
  [[nodiscard]] bool has(std::string_view part) const { return view().find(part) != std::string_view::npos; }
  [[nodiscard]] bool saysBold() const;
  [[nodiscard]] bool saysItalic() const;

  // Without the words for a style at its end, as in "Roboto Bold Italic".
  [[nodiscard]] std::string_view family() const;

 private:
  std::array<char, 64> letters_{};  // longer names are told apart by their beginnings
  std::size_t size_ = 0;
};

struct FamilyMatch {
  Family family = Family::Sans;
  Fit fit = Fit::Covering;
  std::string_view svgFamily = {};  // empty: as the author wrote it
  bool condensed = false;
};

// For the standard PostScript names ("Helvetica", "Times-Bold"), which dot translates.
std::optional<FamilyMatch> matchPostScriptName(const FontKey& key);

// For any other single name. Empty if it gives no hint.
std::optional<FamilyMatch> matchCommonName(const FontKey& key);

// True of generic names such as "serif", and of the fonts that the built-in ones were made from.
bool namesBuiltinFamily(const FontKey& key);

// True of those, of the PostScript names, and of no name at all: further fonts are not sought for them.
bool isStandardName(const FontKey& key);

}  // namespace sugi::text
