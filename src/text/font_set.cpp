#include "text/font_set.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "text/builtin_faces.hpp"
#include "text/font_names.hpp"
#include "text/right_to_left.hpp"
#include "text/unicode_width.hpp"
#include "text/user_face.hpp"

namespace sugi::text {
namespace {

constexpr double kLargestSize = 1e6;  // points; keeps every sum of pixels within an integer
constexpr double kOverhang = 4;       // points by which Fit::Covering lets a line exceed its rounded width
constexpr double kWideFactor = 1.1;

struct Ligature {
  std::string_view letters;
  char32_t character;
};

constexpr Ligature kLigatures[] = {
    {"ffi", 0xfb03}, {"ffl", 0xfb04}, {"ff", 0xfb00}, {"fi", 0xfb01}, {"fl", 0xfb02}};

bool hasLigatures(FaceId face) { return face < kBuiltinFaces && familyOf(face) != Family::Mono; }

const Ligature* ligatureAt(std::string_view rest, FaceId face) {
  if (rest.front() != 'f' || !hasLigatures(face)) return nullptr;
  for (const Ligature& ligature : kLigatures) {
    if (rest.starts_with(ligature.letters) &&
        kFaceMetrics[face].indexOf(ligature.character) != FaceMetrics::kAbsent) {
      return &ligature;
    }
  }
  return nullptr;
}

// macOS spells the Hangul of file names in its letters. The arithmetic is that of Unicode, section 3.12.
char32_t takeSyllable(char32_t initial, std::string_view text, std::size_t& at) {
  const auto takeAmong = [&](char32_t first, char32_t last) -> char32_t {
    std::size_t after = at;
    const char32_t next = at < text.size() ? utf8::next(text, after) : 0;
    if (next < first || next > last) return 0;
    at = after;
    return next - first + 1;
  };
  const char32_t vowel = takeAmong(0x1161, 0x1175);
  return vowel == 0 ? initial
                    : 0xac00 + ((initial - 0x1100) * 21 + vowel - 1) * 28 + takeAmong(0x11a8, 0x11c2);
}

char32_t takeCharacter(std::string_view text, std::size_t& at, FaceId face) {
  if (const Ligature* ligature = ligatureAt(text.substr(at), face)) {
    at += ligature->letters.size();
    return ligature->character;
  }
  const char32_t character = utf8::next(text, at);
  if (character >= 0x1100 && character <= 0x1112) return takeSyllable(character, text, at);
  return character == U'\t' ? U' ' : character;
}

// The two widths of a line: as dot adds it up, in whole pixels a glyph, and as a browser does.
class LineSum {
 public:
  explicit LineSum(double size) : size_(size), pixelsPerEm_(size * kPixelsPerInch / kPointsPerInch) {}

  void add(double advance) {
    pixels_ += wholePixels(advance, pixelsPerEm_);
    ems_ += advance;
  }

  // A browser may take the character from any font, so rounding must not take room away.
  void addGenerously(double advance) {
    pixels_ += static_cast<std::int64_t>(std::ceil(advance * pixelsPerEm_));
    ems_ += advance;
  }

  [[nodiscard]] double width(Fit fit) const {
    const std::int64_t wholePoints = pixels_ * kPointsPerInch / kPixelsPerInch + 1;
    const auto rounded = static_cast<double>(wholePoints);
    if (fit == Fit::Rounded) return rounded;
    const double exact = ems_ * size_;
    return std::max(rounded, std::ceil(fit == Fit::Wide ? exact * kWideFactor : exact - kOverhang));
  }

 private:
  static constexpr int kPixelsPerInch = 96;
  static constexpr int kPointsPerInch = 72;

  double size_;
  double pixelsPerEm_;
  std::int64_t pixels_ = 0;
  double ems_ = 0;
};

// The usual case in one pass over the bytes. Empty as soon as it meets anything but printable ASCII.
std::optional<LineSum> sumAscii(std::string_view text, FaceId face, double size) {
  const FaceMetrics& metrics = kFaceMetrics[face];
  LineSum sum(size);
  int previous = FaceMetrics::kAbsent;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto letter = static_cast<unsigned char>(text[at]);
    if (letter < ' ' || letter > '~') return std::nullopt;
    int index = letter - ' ';
    if (const Ligature* ligature = letter == 'f' ? ligatureAt(text.substr(at), face) : nullptr) {
      index = metrics.indexOf(ligature->character);
      at += ligature->letters.size() - 1;
    }
    if (previous != FaceMetrics::kAbsent) {
      sum.add((metrics.advances[previous] + metrics.kerning(previous, index)) * kEmsPerUnit);
    }
    previous = index;
  }
  sum.add(metrics.advances[previous] * kEmsPerUnit);
  return sum;
}

std::optional<Glyph> builtinGlyph(char32_t character, FaceId face) {
  const int index = kFaceMetrics[face].indexOf(character);
  if (index == FaceMetrics::kAbsent) return std::nullopt;
  return Glyph{character, face, kFaceMetrics[face].advances[index] * kEmsPerUnit};
}

// From the face itself towards Sans regular, which has the most characters.
std::optional<Glyph> nearestBuiltinGlyph(char32_t character, FaceId face) {
  const Family family = familyOf(face);
  const Family wider = family == Family::NarrowSans    ? Family::Sans
                       : family == Family::NarrowSerif ? Family::Serif
                                                       : family;
  for (const FaceId candidate :
       {face, faceOf(wider, isBold(face), isItalic(face)), faceOf(wider, isBold(face)), faceOf(wider),
        faceOf(Family::Sans, isBold(face)), faceOf(Family::Sans)}) {
    if (const auto glyph = builtinGlyph(character, candidate)) return glyph;
  }
  return std::nullopt;
}

bool suitsBetter(const FaceNames& names, const UserFace* rival, bool bold, bool italic) {
  return rival == nullptr || names.distanceTo(bold, italic) < rival->names().distanceTo(bold, italic);
}

}  // namespace

void FontSet::add(std::shared_ptr<const UserFace> face) {
  if (kBuiltinFaces + userFaces_.size() < Glyph::kMissing) userFaces_.push_back(std::move(face));
  addedCount_ = userFaces_.size();
}

FaceId FontSet::addInstalled(const std::shared_ptr<const UserFace>& face) {
  const auto known =
      std::find(userFaces_.begin() + static_cast<std::ptrdiff_t>(addedCount_), userFaces_.end(), face);
  const auto id = kBuiltinFaces + (known - userFaces_.begin());
  if (face == nullptr || id >= Glyph::kMissing) return Glyph::kMissing;
  if (known == userFaces_.end()) userFaces_.push_back(face);
  return static_cast<FaceId>(id);
}

const UserFace* FontSet::userFace(FaceId face) const {
  return face < kBuiltinFaces || face == Glyph::kMissing ? nullptr : userFaces_[face - kBuiltinFaces].get();
}

// A family's name picks the nearest style; any other name of a face picks that face.
FaceId FontSet::findUserFace(std::string_view name, bool bold, bool italic) const {
  const FontKey key(name);
  FaceId best = Glyph::kMissing;
  for (const std::string_view wanted : {key.view(), key.family()}) {
    const auto isCalled = [&](const std::string& other) { return FontKey(other).view() == wanted; };
    for (std::size_t i = 0; i < addedCount_ && !wanted.empty(); ++i) {
      const FaceNames& names = userFaces_[i]->names();
      if (suitsBetter(names, userFace(best), bold, italic) &&
          std::any_of(names.all.begin(), names.all.end(), isCalled))
        best = static_cast<FaceId>(kBuiltinFaces + i);
    }
    if (best != Glyph::kMissing) break;
  }
  return best;
}

Font FontSet::find(std::string_view name, bool bold, bool italic) const {
  const bool isList = name.find(',') != std::string_view::npos;
  for (std::string_view rest = name; !rest.empty();) {
    const std::string_view entry = ascii::takeUntil(rest, ",");
    const FontKey key(entry);
    Font font{name, name, Glyph::kMissing, Fit::Covering, bold || key.saysBold(), italic || key.saysItalic()};
    if (!userFaces_.empty()) font.face = findUserFace(entry, font.bold, font.italic);
    if (font.face == Glyph::kMissing && findFamily_) font.face = findFamily_(entry, font.bold, font.italic);
    if (font.face != Glyph::kMissing) return font;

    auto match = isList ? std::nullopt : matchPostScriptName(key);
    if (!match) match = matchCommonName(key);
    if (!match && !rest.empty()) continue;
    const FamilyMatch nearest = match.value_or(FamilyMatch{});
    font.face = faceOf(nearest.family, font.bold, font.italic);
    font.fit = nearest.fit;
    font.condensed = nearest.condensed;
    if (!nearest.svgFamily.empty()) font.svgFamily = nearest.svgFamily;
    return font;
  }
  return {name, name, faceOf(Family::Sans, bold, italic), Fit::Covering, bold, italic};
}

Glyph FontSet::glyphFor(char32_t character, const Font& font) const {
  FaceId face = font.face;
  if (const UserFace* own = userFace(face)) {
    if (const auto advance = own->advance(character)) return {character, face, *advance};
    face = faceOf(Family::Sans, font.bold || own->names().bold, font.italic || own->names().italic);
  }
  if (const auto glyph = nearestBuiltinGlyph(character, face)) return *glyph;
  Glyph best{character, Glyph::kMissing, assumedAdvance(character)};
  for (std::size_t i = 0; i < addedCount_; ++i) {
    if (!suitsBetter(userFaces_[i]->names(), userFace(best.face), font.bold, font.italic)) continue;
    if (const auto advance = userFaces_[i]->advance(character))
      best = {character, static_cast<FaceId>(kBuiltinFaces + i), *advance};
  }
  return best;
}

double FontSet::kerning(const Glyph& left, const Glyph& right) const {
  if (left.face != right.face || left.face == Glyph::kMissing) return 0;
  if (const UserFace* face = userFace(left.face)) return face->kerning(left.character, right.character);
  const FaceMetrics& metrics = kFaceMetrics[left.face];
  return metrics.kerning(metrics.indexOf(left.character), metrics.indexOf(right.character)) * kEmsPerUnit;
}

void FontSet::shape(std::string_view text, const Font& font, std::vector<Glyph>& glyphs) const {
  glyphs.clear();
  bool anyRightToLeft = false;
  for (std::size_t at = 0; at < text.size();) {
    const auto from = static_cast<std::uint32_t>(at);
    const char32_t character = takeCharacter(text, at, font.face);
    if ((character < U' ' || character > U'~') && isInvisible(character) && character != kNonJoiner) continue;
    anyRightToLeft = anyRightToLeft || isRightToLeft(character);
    glyphs.push_back({character, Glyph::kMissing, 0, from, static_cast<std::uint32_t>(at)});
  }
  if (anyRightToLeft) joinArabic(glyphs);
  std::erase_if(glyphs, [](const Glyph& glyph) { return glyph.character == kNonJoiner; });
  if (anyRightToLeft) putInVisualOrder(glyphs);
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    const Glyph found = glyphFor(glyphs[i].character, font);
    glyphs[i].face = found.face;
    glyphs[i].advance = found.advance;
    if (i > 0)
      glyphs[i - 1].advance = std::max(0.0, glyphs[i - 1].advance + kerning(glyphs[i - 1], glyphs[i]));
  }
}

bool FontSet::knows(std::string_view name) const {
  const std::string_view first = ascii::takeUntil(name, ",");
  return isStandardName(FontKey(first)) || findUserFace(first, false, false) != Glyph::kMissing;
}

bool FontSet::covers(std::string_view text) const {
  for (std::size_t at = utf8::asciiPrefix(text); at < text.size();) {
    const char32_t character = utf8::next(text, at);
    if (glyphFor(character, Font{}).face == Glyph::kMissing && !isInvisible(character)) return false;
  }
  return true;
}

double FontSet::lineWidth(std::string_view text, const Font& font, double size) const {
  if (text.empty() || !(size > 0)) return 0;
  if (measure_) {
    const double own = measure_(text, font, size);
    if (own >= 0 && std::isfinite(own)) return own;
  }
  size = std::min(size, kLargestSize);
  if (font.face < kBuiltinFaces) {
    if (const auto sum = sumAscii(text, font.face, size)) return sum->width(font.fit);
  }
  std::vector<Glyph> glyphs;
  shape(text, font, glyphs);
  LineSum sum(size);
  for (const Glyph& glyph : glyphs) {
    if (glyph.face < kBuiltinFaces || glyph.face == font.face) {
      sum.add(glyph.advance);
    } else {
      sum.addGenerously(glyph.advance);
    }
  }
  return sum.width(font.fit);
}

}  // namespace sugi::text
