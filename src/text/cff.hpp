// Outlines in the Compact Font Format (Adobe Technical Notes 5176 and 5177), as most .otf files have them.
// stb_truetype's reader of them knows neither where the table ends nor when to give up on nested subroutines,
// and checking a glyph for it would take all that reading the glyph does.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "text/outline.hpp"

namespace sugi::text {

// A numbered list of byte strings.
class CffIndex {
 public:
  CffIndex() = default;
  CffIndex(std::string_view table, std::uint64_t start);

  [[nodiscard]] std::uint32_t count() const { return count_; }
  [[nodiscard]] std::uint64_t end() const { return count_ == 0 ? start_ + 2 : offsetOf(count_); }

  // Empty if there is no such item, or it lies outside the table.
  [[nodiscard]] std::string_view item(std::int64_t number) const;

 private:
  [[nodiscard]] std::uint64_t offsetOf(std::uint64_t number) const;

  std::string_view table_;
  std::uint64_t start_ = 0;
  std::uint32_t count_ = 0;
};

class CffOutlines {
 public:
  // Throws a Refusal if the table holds no glyphs. Its bytes must outlive this object.
  explicit CffOutlines(std::string_view table);

  // Without its advance; `scale` leads to outline units. Nothing if the glyph is damaged.
  [[nodiscard]] std::optional<Outline> outline(int glyph, double scale) const;

 private:
  [[nodiscard]] std::string_view dictionaryOf(std::uint32_t glyph) const;

  std::string_view table_;
  std::string_view topDictionary_;
  CffIndex globalSubroutines_;
  CffIndex charStrings_;
};

}  // namespace sugi::text
