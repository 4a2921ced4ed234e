// The fonts that labels ask for. Each is looked up once.
#pragma once

#include "measure/budget.hpp"
#include "measure/text_cache.hpp"
#include "text/run_style.hpp"

namespace sugi::measure {

// A font as it is asked for.
struct Typeface {
  std::string_view name = "Times-Roman";
  double size = 14;
  bool bold = false;
  bool italic = false;
  bool underline = false;
  bool overline = false;
  bool strikethrough = false;
};

class FontTable {
 public:
  FontTable(std::vector<text::SizedFont>& fonts, const text::FontSet& fontSet, Budget& budget)
      : fonts_(fonts), fontSet_(fontSet), budget_(budget) {}

  // An index of the fonts.
  int find(const Typeface& typeface);

  double lineWidth(std::string_view line, int font) {
    budget_.countWork(line.size());
    return fontSet_.lineWidth(line, fonts_[font].face, fonts_[font].size);
  }

 private:
  int add(const Typeface& typeface);

  std::vector<text::SizedFont>& fonts_;
  const text::FontSet& fontSet_;
  Budget& budget_;
  model::NameTable sizes_;
  TextCache<text::Font> knownFaces_;
  TextCache<int> knownFonts_;
};

}  // namespace sugi::measure
