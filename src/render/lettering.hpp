// Turns runs of text into glyphs, for the formats that draw them.
#pragma once

#include <span>
#include <vector>

#include "base/diagnostics.hpp"
#include "scene/scene.hpp"
#include "text/drawn_glyphs.hpp"

namespace sugi::render {

struct LetteredRun {
  std::span<const text::DrawnGlyph> glyphs;
  double left = 0;
  double width = 0;
  double squeeze = 1;  // below 1 where the glyphs' own advances would exceed the measured width
};

class Lettering {
 public:
  // `searchable` is for a format whose readers take the text from the glyphs.
  Lettering(const scene::Scene& scene, Reporter& reporter, bool searchable = false)
      : scene_(scene), reporter_(reporter), chooser_(*scene.fontSet, searchable) {}

  // The glyphs last until the next call. Warns of the first character that no font has, and of the first that
  // would need shaping.
  LetteredRun letter(const scene::TextRun& run);

  // Of a glyph in colour whose origin is at `x`.
  [[nodiscard]] std::optional<scene::Image> imageOf(const text::DrawnGlyph& glyph, const scene::TextRun& run,
                                                    double x) const;

  // The run's underline, overline and strike, as far as it has them.
  [[nodiscard]] std::vector<Box> rules(const scene::TextRun& run, const LetteredRun& lettered) const;

 private:
  void report(const text::DrawnGlyph& glyph);

  const scene::Scene& scene_;
  Reporter& reporter_;
  text::GlyphChooser chooser_;
  bool reportedMissing_ = false;
  bool reportedUnshaped_ = false;
};

}  // namespace sugi::render
