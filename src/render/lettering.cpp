#include "render/lettering.hpp"

#include "base/utf8.hpp"

namespace sugi::render {

LetteredRun Lettering::letter(const scene::TextRun& run) {
  const scene::Font& font = scene_.fonts[run.font];
  fonts_.shape(run.text, font.face, glyphs_);

  double natural = 0;
  for (const text::Glyph& glyph : glyphs_) {
    natural += glyph.advance * font.size;
    if (glyph.face == text::Glyph::kMissing && !reportedMissing_) reportMissing(glyph.character);
  }
  scene::TextRun drawn = run;
  drawn.width = std::min(run.width, natural);
  return {glyphs_, drawn.left(), drawn.width, natural > 0 ? drawn.width / natural : 1};
}

std::vector<Box> Lettering::rules(const scene::TextRun& run, const LetteredRun& lettered) const {
  // In ems; the heights are above the baseline.
  constexpr double kThickness = 0.06, kUnderline = -0.08, kStrike = 0.3, kOverline = 0.9;
  const scene::Font& font = scene_.fonts[run.font];
  std::vector<Box> boxes;
  const auto addRule = [&](double height) {
    const double top = run.at.y - height * font.size;
    boxes.push_back({lettered.left, top, lettered.left + lettered.width, top + kThickness * font.size});
  };
  if (font.underline) addRule(kUnderline);
  if (font.strikethrough) addRule(kStrike);
  if (font.overline) addRule(kOverline);
  return boxes;
}

void Lettering::reportMissing(char32_t character) {
  std::string spelled;
  utf8::append(spelled, character);
  reporter_.warn(
      "no font has " + sugi::quoted(spelled) +
      ", so it is drawn as a box; add a TrueType font that has it with --font FILE, DOTFONTPATH or "
      "the attribute fontpath");
  reportedMissing_ = true;
}

}  // namespace sugi::render
