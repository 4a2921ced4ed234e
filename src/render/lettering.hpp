// Turns runs of text into glyphs, for the formats that draw them.
#pragma once

#include <span>
#include <vector>

#include "base/diagnostics.hpp"
#include "scene/scene.hpp"
#include "text/font_set.hpp"

namespace sugi::render {

struct LetteredRun {
  std::span<const text::Glyph> glyphs;
  double left = 0;
  double width = 0;
  double squeeze = 1;  // below 1 where the glyphs' own advances would exceed the measured width
};

class Lettering {
 public:
  Lettering(const scene::Scene& scene, Reporter& reporter)
      : scene_(scene), fonts_(*scene.fontSet), reporter_(reporter) {}

  // The glyphs last until the next call. Warns of the first character that no font has.
  LetteredRun letter(const scene::TextRun& run);

  // The run's underline, overline and strike, as far as it has them.
  [[nodiscard]] std::vector<Box> rules(const scene::TextRun& run, const LetteredRun& lettered) const;

 private:
  void reportMissing(char32_t character);

  const scene::Scene& scene_;
  const text::FontSet& fonts_;
  Reporter& reporter_;
  std::vector<text::Glyph> glyphs_;
  bool reportedMissing_ = false;
};

}  // namespace sugi::render
