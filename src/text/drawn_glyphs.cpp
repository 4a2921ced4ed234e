#include "text/drawn_glyphs.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "text/builtin_faces.hpp"
#include "text/opentype.hpp"
#include "text/user_face.hpp"

namespace sugi::text {
namespace {

int indexIn(const OpenType& file, const DrawnGlyph& glyph) {
  return glyph.ligature != 0 ? glyph.ligature : file.glyphOf(glyph.character);
}

double shareOfWidth(const DrawnGlyph& glyph) { return 1.0 * glyph.width / DrawnGlyph::kFullWidth; }

Outline plainOutline(const DrawnGlyph& glyph, const FontSet& fonts) {
  if (glyph.face == Glyph::kMissing) return hollowBox(glyph.advance);
  if (const UserFace* face = fonts.userFace(glyph.face)) {
    const int index = indexIn(face->file(), glyph);
    if (face->file().picture(index))
      return {{}, wholeUnits(face->file().advance(index) * kOutlineUnitsPerEm)};
    return face->file().outline(index).value_or(Outline{});
  }
  const OpenType builtin(kFaceFiles[glyph.face]);
  return builtin.outline(indexIn(builtin, glyph)).value_or(Outline{});
}

}  // namespace

std::span<const DrawnGlyph> GlyphChooser::choose(std::string_view text, const Font& font, int number) {
  fonts_.shape(text, font, measured_);
  drawn_.clear();
  for (const Glyph& glyph : measured_) {
    const std::string_view typed =
        glyph.character == U' ' ? " " : text.substr(glyph.from, glyph.to - glyph.from);
    drawn_.push_back({glyph.character, glyph.face, 0, glyph.advance, typed});
  }
  if (font.face < kBuiltinFaces && utf8::isAscii(text)) return drawn_;

  room_.clear();
  for (std::size_t i = 0; i < drawn_.size(); ++i) {
    const Glyph& glyph = measured_[i];
    const bool yields =
        glyph.face == Glyph::kMissing || (glyph.face < kBuiltinFaces && showsAsEmoji(text, glyph.from));
    chooseFace(drawn_[i], font, yields ? fonts_.substitute(number, glyph.character) : std::nullopt);
    room_.push_back(drawn_[i].face != glyph.face && drawn_[i].face != Glyph::kMissing ? glyph.advance : -1);
  }
  joinSequences(text);
  fitSubstitutes();
  moveVowelSigns();
  if (splitsLigatures_) splitLamAlefs();
  return drawn_;
}

void GlyphChooser::chooseFace(DrawnGlyph& glyph, const Font& font, std::optional<FaceId> substitute) {
  const bool isReplaced = substitute && *substitute != Glyph::kMissing;
  if (isReplaced) glyph.face = *substitute;
  const UserFace* face = fonts_.userFace(glyph.face);
  if (face == nullptr) return;
  const int index = face->file().glyphOf(glyph.character);
  if (!canDraw(glyph.face, index)) {
    glyph.face = Glyph::kMissing;
    return;
  }
  if (isReplaced) glyph.advance = face->file().advance(index);
  glyph.emboldened = font.bold && !face->names().bold;
  glyph.slanted = font.italic && !face->names().italic;
}

bool GlyphChooser::canDraw(FaceId face, int glyph) {
  const auto [entry, isNew] =
      drawable_.try_emplace(std::uint32_t{face} << 16U | static_cast<std::uint32_t>(glyph));
  if (isNew) entry->second = fonts_.userFace(face)->file().canDraw(glyph);
  return entry->second;
}

// The members of a sequence that the font does not know stay apart, as Unicode recommends.
void GlyphChooser::joinSequences(std::string_view text) {
  std::size_t kept = 0;
  for (std::size_t first = 0, end = 0; first < drawn_.size(); first = end) {
    const std::size_t from = measured_[first].from;
    const std::size_t to = endOfSequence(text, from);
    end = first + 1;
    while (end < drawn_.size() && measured_[end].from > from && measured_[end].from < to) ++end;
    DrawnGlyph joined;
    double room = -1;
    for (std::size_t i = first; i < end && to > measured_[first].to && joined.ligature == 0; ++i) {
      const UserFace* face = fonts_.userFace(drawn_[i].face);
      const int ligature = face != nullptr ? face->file().ligatureOf(text.substr(from, to - from)) : 0;
      if (ligature == 0 || !canDraw(drawn_[i].face, ligature)) continue;
      joined = drawn_[i];
      joined.ligature = static_cast<std::uint16_t>(ligature);
      joined.advance = face->file().advance(ligature);
      joined.typed = text.substr(from, to - from);
      room = 0;
      for (std::size_t member = first; member < end; ++member) room += measured_[member].advance;
    }
    for (std::size_t i = first; i < (joined.ligature != 0 ? first + 1 : end); ++i, ++kept) {
      drawn_[kept] = joined.ligature != 0 ? joined : drawn_[i];
      room_[kept] = joined.ligature != 0 ? room : room_[i];
    }
  }
  drawn_.resize(kept);
}

// They keep their own advances, which marks and joined scripts need, and are narrowed alike if together they
// exceed the room that was measured for them.
void GlyphChooser::fitSubstitutes() {
  double room = 0;
  double needed = 0;
  for (std::size_t i = 0; i < drawn_.size(); ++i) {
    if (room_[i] < 0) continue;
    room += room_[i];
    needed += drawn_[i].advance;
  }
  if (needed <= room) return;
  for (std::size_t i = 0; i < drawn_.size(); ++i) {
    if (room_[i] < 0) continue;
    drawn_[i].width = static_cast<std::uint8_t>(std::max(DrawnGlyph::kFullWidth * room / needed, 1.0));
    drawn_[i].advance *= shareOfWidth(drawn_[i]);
  }
}

// In the scripts of South Asia these are typed after their consonant and stand before it. The text stays in
// its place, for readers of PDF.
void GlyphChooser::moveVowelSigns() {
  constexpr std::u32string_view kSigns =
      U"\u093f\u09bf\u09c7\u09c8\u0a3f\u0abf\u0b47\u0bc6\u0bc7\u0bc8\u0d46\u0d47\u0d48\u0dd9\u0ddb\u1031"
      U"\u17c1"
      U"\u17c2\u17c3";
  for (std::size_t sign = 1; sign < drawn_.size(); ++sign) {
    if (kSigns.find(drawn_[sign].character) == std::u32string_view::npos) continue;
    // Marks without a width, such as the nukta, stay with the consonant.
    for (std::size_t at = sign; at > 0 && drawn_[at - 1].face == drawn_[at].face; --at) {
      std::swap(drawn_[at - 1], drawn_[at]);
      std::swap(drawn_[at - 1].typed, drawn_[at].typed);
      if (drawn_[at].advance > 0 || sign - at >= 2) break;
    }
  }
}

void GlyphChooser::splitLamAlefs() {
  constexpr std::string_view kLam = "\u0644";
  constexpr std::string_view kAlefs[] = {"\u0622", "\u0623", "\u0625", "\u0627"};
  constexpr char32_t kFirstLigature = 0xfef5;  // two forms for each alef
  const auto isLamAlef = [&](const DrawnGlyph& glyph) {
    return glyph.typed == kLam && glyph.character >= kFirstLigature;
  };
  if (std::none_of(drawn_.begin(), drawn_.end(), isLamAlef)) return;
  std::vector<DrawnGlyph> split;
  for (DrawnGlyph glyph : drawn_) {
    if (isLamAlef(glyph)) {
      glyph.advance /= 2;
      glyph.part = DrawnGlyph::Part::LeftHalf;
      split.emplace_back(glyph).typed = kAlefs[(glyph.character - kFirstLigature) / 2];
      glyph.part = DrawnGlyph::Part::RightHalf;
    }
    split.push_back(glyph);
  }
  drawn_ = std::move(split);
}

Outline outlineOf(const DrawnGlyph& glyph, const FontSet& fonts) {
  Outline outline = plainOutline(glyph, fonts);
  if (glyph.emboldened) embolden(outline);
  if (glyph.width != DrawnGlyph::kFullWidth) scaleWidth(outline, shareOfWidth(glyph));
  if (glyph.slanted) slant(outline);
  if (glyph.part != DrawnGlyph::Part::Whole) outline.advance /= 2;
  if (glyph.part == DrawnGlyph::Part::RightHalf) outline.steps.clear();
  return outline;
}

// A narrowed picture keeps its proportions and its middle.
std::optional<GlyphPicture> pictureOf(const DrawnGlyph& glyph, const FontSet& fonts) {
  const UserFace* face = fonts.userFace(glyph.face);
  if (face == nullptr || !face->file().hasPictures()) return std::nullopt;
  std::optional<GlyphPicture> picture = face->file().picture(indexIn(face->file(), glyph));
  if (!picture) return picture;
  const double share = shareOfWidth(glyph);
  const Point middle = centre(picture->box);
  picture->box =
      boxAround({middle.x * share, middle.y}, {width(picture->box) * share, height(picture->box) * share});
  return picture;
}

std::string postScriptName(FaceId face, const FontSet& fonts) {
  constexpr const char* kFamilies[] = {"Sans", "Serif", "Mono", "NarrowSans", "NarrowSerif"};
  constexpr const char* kStyles[] = {"", "-Bold", "-Italic", "-BoldItalic"};
  if (face == Glyph::kMissing) return "SugiMissing";
  if (const UserFace* own = fonts.userFace(face)) return own->names().postScript;
  return std::string("Sugi") + kFamilies[face / kStylesPerFamily] + kStyles[face % kStylesPerFamily];
}

}  // namespace sugi::text
