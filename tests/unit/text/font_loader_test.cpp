#include "text/font_loader.hpp"

#include "base/big_endian.hpp"
#include "base/diagnostics.hpp"
#include "support/catch.hpp"
#include "text/builtin_faces.hpp"
#include "text/opentype.hpp"

using namespace sugi::text;
using sugi::uint16At;

namespace {

std::string fileOf(Family family, bool bold = false) { return std::string(kFaceFiles[faceOf(family, bold)]); }

std::size_t offsetOf(const std::string& font, std::string_view tag) {
  return findTable(font, 0, tag).data() - font.data();
}

std::string refusalOf(const std::string& bytes) {
  try {
    loadFaces(bytes, "x.ttf");
  } catch (const sugi::Refusal& refusal) {
    return refusal.message;
  }
  return "";
}

}  // namespace

TEST_CASE("every built-in face passes the check and agrees with its tables") {
  for (FaceId face = 0; face < kBuiltinFaces; ++face) {
    const auto loaded = loadFaces(std::string(kFaceFiles[face]), "x.ttf").front();
    const FaceMetrics& metrics = kFaceMetrics[face];
    CHECK(loaded->names().bold == isBold(face));
    CHECK(loaded->names().italic == isItalic(face));
    CHECK(loaded->advance(U'Ж') == metrics.advances[metrics.indexOf(U'Ж')] * kEmsPerUnit);
    CHECK(loaded->kerning('A', 'V') ==
          metrics.kerning(metrics.indexOf('A'), metrics.indexOf('V')) * kEmsPerUnit);
  }
}

TEST_CASE("a user's face is found by any of its names, in the nearest style") {
  FontSet fonts;
  CHECK_FALSE(fonts.knows("Sugi Serif"));
  fonts.add(loadFaces(fileOf(Family::Serif), "some/folder/Plain.ttf").front());
  fonts.add(loadFaces(fileOf(Family::Serif, true), "other.ttf").front());
  CHECK(fonts.knows("Sugi Serif"));
  CHECK(fonts.find("sugi serif").face == kBuiltinFaces);
  CHECK(fonts.find("Sugi Serif", true).face == kBuiltinFaces + 1);
  CHECK(fonts.find("SugiSerif-Bold").face == kBuiltinFaces + 1);
  CHECK(fonts.find("Absent, Plain").face == kBuiltinFaces);
  CHECK(fonts.find("Plain.ttf", true).face == kBuiltinFaces);
  CHECK(fonts.lineWidth("AVATAR", fonts.find("Plain"), 12) ==
        fonts.lineWidth("AVATAR", fonts.find("serif"), 12));
}

TEST_CASE("a damaged font is refused with the reason") {
  const std::string font = fileOf(Family::NarrowSans);
  const auto changed = [&](std::size_t at, std::string_view bytes) {
    return refusalOf(std::string(font).replace(at, bytes.size(), bytes));
  };
  CHECK(refusalOf("") == "cannot use the font \"x.ttf\": it is not a TrueType or OpenType font");
  CHECK(refusalOf(font.substr(0, font.size() / 2)).ends_with("the file is cut short"));
  CHECK(changed(font.find("glyf"), "CFF ").ends_with("its table 'CFF ' is damaged"));
  CHECK(changed(font.find("glyf"), "CFF2").ends_with("use a static font of its family"));
  CHECK(changed(font.find("glyf"), "none").ends_with("neither outlines nor colour bitmaps"));
  CHECK(changed(0, "ttcf").ends_with("its list of faces is damaged"));
  CHECK(changed(offsetOf(font, "loca") + 20, "\xff\xff").ends_with("its index of outlines is damaged"));
  CHECK(changed(offsetOf(font, "hhea") + 34, "\xff\xff").ends_with("its table of widths is damaged"));
  CHECK(changed(offsetOf(font, "cmap") + 2, "\xff\xff").ends_with("its character map is damaged"));
  CHECK(changed(offsetOf(font, "glyf"), "\x7f\xff").ends_with("its outline of a glyph is damaged"));
}

TEST_CASE("a glyph that contains itself is refused") {
  std::string font = fileOf(Family::NarrowSans);
  char glyph = 0;
  while (uint16At(findTable(font, 0, "loca"), 2 * (glyph + 1)) == 0) ++glyph;
  font.replace(offsetOf(font, "glyf"), 14, std::string("\xff\xff........\0\2\0", 13) + glyph);
  CHECK(refusalOf(font).ends_with("its outline of a composite glyph is damaged"));
}

TEST_CASE("a font that is loaded quickly loses only its damaged glyphs") {
  std::string font = fileOf(Family::NarrowSans);
  font.replace(offsetOf(font, "glyf") + 2 * std::size_t{uint16At(findTable(font, 0, "loca"), 4)}, 2,
               "\x7f\xff");
  const SharedFace face = loadFaces({font}, "x.ttf", GlyphCheck::OnUse).front();
  CHECK_FALSE(face->file().canDraw(face->file().glyphOf('!')));
  CHECK(face->file().canDraw(face->file().glyphOf('#')));
}

TEST_CASE("a part of a glyph that is placed beyond 16 bits stays at the far side") {
  std::string font = fileOf(Family::NarrowSans);
  const auto glyphAt = [&](int glyph) {
    return offsetOf(font, "glyf") + 2 * std::size_t{uint16At(findTable(font, 0, "loca"), 2 * glyph)};
  };
  // Glyphs follow the characters: the space is the first, "!" the second and "#" the fourth.
  font.replace(glyphAt(4), 18, std::string("\xff\xff........\0\3\0\2\x7f\xff\0\0", 18));
  const Outline outline = loadFaces(font, "x.ttf").front()->file().outline(4).value_or(Outline{});
  REQUIRE_FALSE(outline.steps.empty());
  for (const OutlineStep& step : outline.steps) CHECK(step.x == 16383);
}
