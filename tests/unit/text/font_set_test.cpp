#include "text/font_set.hpp"

#include <string>

#include "support/catch.hpp"
#include "text/builtin_faces.hpp"

using namespace sugi::text;

namespace {

double widthOf(std::string_view text, std::string_view name, double size) {
  const FontSet fonts;
  return fonts.lineWidth(text, fonts.find(name), size);
}

}  // namespace

TEST_CASE("widths are those of dot 2.43") {
  CHECK(widthOf("vector", "Helvetica", 10) == 31);
  CHECK(widthOf("DeviceSpec.hpp", "Helvetica", 10) == 79);
  CHECK(widthOf("Hamburgefonstiv illi", "Times-Roman", 14) == 148);
  CHECK(widthOf("Hamburgefonstiv illi", "Times-BoldItalic", 14) == 164);
  CHECK(widthOf("Hamburgefonstiv illi", "Helvetica-Oblique", 14) == 141);
  CHECK(widthOf("Hamburgefonstiv illi", "Courier", 14) == 166);
  CHECK(widthOf("Hamburgefonstiv illi", "Arial Bold", 14) == 131);
  CHECK(widthOf("", "Helvetica", 10) == 0);
}

TEST_CASE("the path for ASCII agrees with the general one") {
  for (const char* name : {"Helvetica", "Times-Italic", "Courier", "Arial"}) {
    const std::string line = "AVA To. affine office fluff ff";
    CHECK(widthOf(line, name, 11) == widthOf(line + "\u200b", name, 11));
  }
}

TEST_CASE("names lead to the nearest face") {
  const FontSet fonts;
  CHECK(fonts.find("helvetica-bold").face == faceOf(Family::Sans, true));
  CHECK(fonts.find("Times-Roman", true, true).face == faceOf(Family::Serif, true, true));
  CHECK(fonts.find("Times New Roman").face == faceOf(Family::NarrowSerif));
  CHECK(fonts.find("Helvetica,Arial,sans-serif").face == faceOf(Family::NarrowSans));
  CHECK(fonts.find("Vera Sans, DejaVu Sans, Arial").face == faceOf(Family::Sans));
  CHECK(fonts.find("Unheard Of, 'Courier New'").face == faceOf(Family::Mono));
  CHECK(fonts.find("DejaVu Sans Mono Oblique").face == faceOf(Family::Mono, false, true));
  CHECK(fonts.find("sans-serif").face == faceOf(Family::Sans));
  CHECK(fonts.find("serif").face == faceOf(Family::Serif));
  CHECK(fonts.find("").face == faceOf(Family::Sans));
  CHECK(fonts.find(",,").face == faceOf(Family::Sans));
}

TEST_CASE("only PostScript names are respelt for SVG") {
  const FontSet fonts;
  CHECK(fonts.find("Helvetica").svgFamily == "Helvetica,sans-Serif");
  CHECK(fonts.find("Times-Roman").svgFamily == "Times,serif");
  CHECK(fonts.find("Courier-BoldOblique").svgFamily == "Courier,monospace");
  CHECK(fonts.find("Times").svgFamily == "Times");
  CHECK(fonts.find("Courier New").svgFamily == "Courier New");
}

TEST_CASE("text has room in the font that a browser will use") {
  constexpr double kMonoAdvance = 1233.0 / 2048;
  CHECK(widthOf(std::string(80, 'i'), "Consolas", 14) >= 80 * 14 * kMonoAdvance - 4);
  CHECK(widthOf("MAXIMUM_WIDTH", "Verdana", 14) > 1.08 * widthOf("MAXIMUM_WIDTH", "Helvetica", 14));
  CHECK(widthOf("設定を読み込んで検証", "Helvetica", 10) >= 100);
  CHECK(widthOf("한국어", "Courier", 14) >= 42);
  CHECK(widthOf("ｶﾀｶﾅ", "Helvetica", 12) == 25);
}

TEST_CASE("a character comes from the nearest face that has it") {
  const FontSet fonts;
  std::vector<Glyph> glyphs;
  fonts.shape("fi✓語\ufe0f\n", fonts.find("Arial"), glyphs);
  REQUIRE(glyphs.size() == 3);
  CHECK(glyphs[0].character == 0xfb01);
  CHECK(glyphs[0].face == faceOf(Family::NarrowSans));
  CHECK(glyphs[1].face == faceOf(Family::Sans));
  CHECK(glyphs[2].face == Glyph::kMissing);
  CHECK(glyphs[2].advance == 1);
}

TEST_CASE("Hangul that is spelt in letters becomes syllables") {
  const FontSet fonts;
  std::vector<Glyph> glyphs;
  fonts.shape("\u1112\u1161\u11ab\u1100\u1173\u1100", fonts.find("Arial"), glyphs);
  REQUIRE(glyphs.size() == 3);
  CHECK(std::u32string{glyphs[0].character, glyphs[1].character, glyphs[2].character} == U"한그\u1100");
  CHECK(glyphs[1].from == 9);
  CHECK(glyphs[1].to == 15);
}

TEST_CASE("a caller's measure wins unless it declines") {
  FontSet fonts;
  fonts.setMeasure([](std::string_view text, const Font&, double size) { return text == "own" ? size : -1; });
  CHECK(fonts.lineWidth("own", fonts.find("Helvetica"), 12.5) == 12.5);
  CHECK(fonts.lineWidth("vector", fonts.find("Helvetica"), 10) == 31);
}

TEST_CASE("Hebrew and Arabic run from right to left, and Arabic letters join") {
  const auto shaped = [](std::string_view text) {
    const FontSet fonts;
    std::vector<Glyph> glyphs;
    fonts.shape(text, fonts.find("Helvetica"), glyphs);
    std::u32string characters;
    for (const Glyph& glyph : glyphs) characters += glyph.character;
    return characters;
  };
  CHECK(shaped("a \u05d0\u05d1 (1.25) b") == U"a (1.25) \u05d1\u05d0 b");
  CHECK(shaped("\u0633\u0644\u0627\u0645") == U"\ufee1\ufefc\ufeb3");
  CHECK(shaped("\u0628\u064e\u064a\u062a") == U"\ufe96\ufef4\u064e\ufe91");
  CHECK(shaped("\u0628\u200c\u0628") == U"\ufe8f\ufe8f");
}
