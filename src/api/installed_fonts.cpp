#include "api/installed_fonts.hpp"

#include <set>

#include "base/utf8.hpp"
#include "text/builtin_faces.hpp"
#include "text/font_catalogue.hpp"
#include "text/opentype.hpp"

namespace sugi {

struct InstalledFonts::Catalogue : text::FontCatalogue {
  using FontCatalogue::FontCatalogue;
};

InstalledFonts::InstalledFonts(List list, Open open) {
  if (list && open) catalogue_ = std::make_shared<Catalogue>(std::move(list), std::move(open));
}

}  // namespace sugi

namespace sugi::api {
namespace {

// Enough for 20,000 characters that none of 1,000 faces has. Further ones are drawn as boxes.
constexpr std::int64_t kMostFacesTried = 20'000'000;

// Each with the number of its font.
using Characters = std::set<std::pair<int, char32_t>>;

struct Wanted {
  Characters missing;
  Characters plainEmoji;  // that a built-in font has, without colour
};

Wanted wantedBy(const scene::Scene& scene, const text::FontSet& set, Cancellation& cancellation) {
  Wanted wanted;
  std::vector<text::Glyph> glyphs;
  for (const scene::TextRun& run : scene.texts) {
    if (utf8::isAscii(run.text)) continue;
    cancellation.count(std::ssize(run.text));
    set.shape(run.text, scene.fonts[run.font].face, glyphs);
    for (const text::Glyph& glyph : glyphs) {
      if (glyph.face == text::Glyph::kMissing) {
        wanted.missing.emplace(run.font, glyph.character);
      } else if (glyph.face < text::kBuiltinFaces && glyph.character > U'~' &&
                 text::showsAsEmoji(run.text, glyph.from)) {
        wanted.plainEmoji.emplace(run.font, glyph.character);
      }
    }
  }
  return wanted;
}

// Kana and Hangul tell the language of the Chinese characters in the same drawing.
text::Region regionOf(const Characters& characters) {
  text::Region region = text::Region::Chinese;
  for (const auto& [font, character] : characters) {
    if (character >= 0x3041 && character <= 0x30fa) return text::Region::Japanese;
    if (character >= 0xac00 && character <= 0xd7a3) region = text::Region::Korean;
  }
  return region;
}

}  // namespace

void offerFamilies(const InstalledFonts& installed, text::FontSet& set) {
  text::FontCatalogue* catalogue = installed.catalogue();
  if (catalogue == nullptr) return;
  set.setFamilies([catalogue, &set](std::string_view name, bool bold, bool italic) {
    return set.addInstalled(catalogue->findFamily(name, bold, italic));
  });
}

void chooseSubstitutes(const scene::Scene& scene, const InstalledFonts& installed, Cancellation cancellation,
                       text::FontSet& set) {
  text::FontCatalogue* catalogue = installed.catalogue();
  if (catalogue == nullptr) return;
  const Wanted wanted = wantedBy(scene, set, cancellation);
  const text::Region region = regionOf(wanted.missing);
  std::int64_t work = 0;
  text::SharedFace colourFace;
  for (const auto& [font, character] : wanted.missing) {
    if (work > kMostFacesTried) break;
    const std::int64_t before = work;
    const text::SharedFace face = catalogue->findCharacter(character, scene.fonts[font].face, region, work);
    cancellation.count(work - before);
    if (face == nullptr) continue;
    set.setSubstitute(font, character, set.addInstalled(face));
    if (face->file().hasPictures()) colourFace = face;
  }
  // Beside emoji in colour, the built-in smileys would look like a fault.
  if (colourFace == nullptr) return;
  for (const auto& [font, character] : wanted.plainEmoji) {
    const int glyph = colourFace->file().glyphOf(character);
    if (glyph != 0 && colourFace->file().picture(glyph))
      set.setSubstitute(font, character, set.addInstalled(colourFace));
  }
}

}  // namespace sugi::api
