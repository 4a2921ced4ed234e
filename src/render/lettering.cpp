#include "render/lettering.hpp"

#include <utility>

#include "text/builtin_faces.hpp"

namespace sugi::render {
namespace {

// The scripts of India, Tibet, Myanmar and Cambodia reorder and merge their letters.
bool needsShaping(char32_t character) {
  return (character >= 0x900 && character <= 0xdff) || (character >= 0xf00 && character <= 0x109f) ||
         (character >= 0x1780 && character <= 0x17ff);
}

}  // namespace

LetteredRun Lettering::letter(const scene::TextRun& run) {
  const scene::Font& font = scene_.fonts[run.font];
  const std::span<const text::DrawnGlyph> glyphs = chooser_.choose(run.text, font.face, run.font);

  double natural = 0;
  for (const text::DrawnGlyph& glyph : glyphs) {
    natural += glyph.advance * font.size;
    if (glyph.face >= text::kBuiltinFaces) report(glyph);
  }
  scene::TextRun drawn = run;
  drawn.width = std::min(run.width, natural);
  return {glyphs, drawn.left(), drawn.width, natural > 0 ? drawn.width / natural : 1};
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

std::optional<scene::Image> Lettering::imageOf(const text::DrawnGlyph& glyph, const scene::TextRun& run,
                                               double x) const {
  const std::optional<text::GlyphPicture> picture = text::pictureOf(glyph, *scene_.fontSet);
  if (!picture) return std::nullopt;
  const double size = scene_.fonts[run.font].size;
  const Box& box = picture->box;
  return scene::Image{
      glyph.typed, picture->png,
      moved({box.left * size, box.top * size, box.right * size, box.bottom * size}, {x, run.at.y})};
}

void Lettering::report(const text::DrawnGlyph& glyph) {
  if (glyph.face == text::Glyph::kMissing) {
    if (std::exchange(reportedMissing_, true)) return;
    reporter_.warn("no font has " + sugi::quoted(glyph.typed) +
                   ", so it is drawn as a box; install a font that has it, or add one with --font FILE, "
                   "DOTFONTPATH or the attribute fontpath");
  } else if (needsShaping(glyph.character) && !std::exchange(reportedUnshaped_, true)) {
    reporter_.warn("the script of " + sugi::quoted(glyph.typed) +
                   " is drawn letter by letter, without its joined forms; SVG shows it properly");
  }
}

}  // namespace sugi::render
