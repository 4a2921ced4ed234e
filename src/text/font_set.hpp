// Finds the font that a name stands for and measures text in it. It looks for no file itself.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sugi::text {

class UserFace;

// The built-in faces come first, then the user's in the order in which they were added, then installed ones.
using FaceId = std::uint16_t;

// How much room text gets, given that a browser may draw it in another font than the one measured.
enum class Fit : std::uint8_t {
  Rounded,   // exactly as dot measures
  Covering,  // the same, but long lines also cover the font's unrounded width
  Wide,      // the named font is wider than any that is built in
};

// A font name, resolved. Cheap to copy; the views point into the name given to find(), or to constants.
struct Font {
  std::string_view name;       // as the author wrote it
  std::string_view svgFamily;  // for font-family, not yet escaped
  FaceId face = 0;
  Fit fit = Fit::Rounded;
  bool bold = false;  // whether by name or by request
  bool italic = false;
  bool condensed = false;  // for SVG; the text is measured and drawn at the usual width
};

// One character, or one ligature, of a line.
struct Glyph {
  static constexpr FaceId kMissing = 0xffff;

  char32_t character = 0;
  FaceId face = kMissing;  // that which has the character
  double advance = 0;      // in ems, kerning with the next glyph included
  std::uint32_t from = 0;  // the bytes of the line that it stands for
  std::uint32_t to = 0;
};

// dot gives each glyph a whole number of pixels.
inline std::int64_t wholePixels(double advance, double pixelsPerEm) {
  const double halfUp = advance * pixelsPerEm + 0.5;
  return static_cast<std::int64_t>(halfUp);
}

// The caller's own measure: the width of one line in points, or a negative number to leave it to the fonts.
using MeasureText = std::function<double(std::string_view text, const Font& font, double size)>;

// Costs nothing to construct. Once set up, any number of threads may use it at once.
class FontSet {
 public:
  void setMeasure(MeasureText measure) { measure_ = std::move(measure); }

  // The face can then be asked for by name, and supplies characters that the built-in fonts lack.
  void add(std::shared_ptr<const UserFace> face);

  // These follow add(). An installed face is no fallback, so it changes no width unless a font names it.
  FaceId addInstalled(const std::shared_ptr<const UserFace>& face);
  void setFamilies(std::function<FaceId(std::string_view name, bool bold, bool italic)> find) {
    findFamily_ = std::move(find);
  }

  // The face that draws a character which was measured without it. `font` is any number that stands for a
  // Font.
  void setSubstitute(int font, char32_t character, FaceId face) {
    substitutes_[keyOf(font, character)] = face;
  }
  [[nodiscard]] std::optional<FaceId> substitute(int font, char32_t character) const {
    const auto found = substitutes_.find(keyOf(font, character));
    return found == substitutes_.end() ? std::nullopt : std::optional(found->second);
  }

  // Never fails. `name` may be a comma-separated list; bold and italic add to what it says.
  // This takes some string comparisons, so remember the result for a name that repeats.
  [[nodiscard]] Font find(std::string_view name, bool bold = false, bool italic = false) const;

  // Of one line of UTF-8, in whole points as dot 2.43 measures it; 0 for an empty line.
  [[nodiscard]] double lineWidth(std::string_view text, const Font& font, double size) const;

  // Replaces `glyphs` by those of one line, from left to right.
  void shape(std::string_view text, const Font& font, std::vector<Glyph>& glyphs) const;

  // Whether further fonts could change nothing for this name; for these characters.
  [[nodiscard]] bool knows(std::string_view name) const;
  [[nodiscard]] bool covers(std::string_view text) const;

  // Null for a built-in face.
  [[nodiscard]] const UserFace* userFace(FaceId face) const;

 private:
  static std::uint64_t keyOf(int font, char32_t character) {
    return static_cast<std::uint64_t>(font) << 32U | character;
  }

  [[nodiscard]] FaceId findUserFace(std::string_view name, bool bold, bool italic) const;
  [[nodiscard]] Glyph glyphFor(char32_t character, const Font& font) const;
  [[nodiscard]] double kerning(const Glyph& left, const Glyph& right) const;

  std::vector<std::shared_ptr<const UserFace>> userFaces_;
  std::size_t addedCount_ = 0;  // of userFaces_; the rest are installed
  MeasureText measure_;
  std::function<FaceId(std::string_view name, bool bold, bool italic)> findFamily_;
  std::unordered_map<std::uint64_t, FaceId> substitutes_;
};

}  // namespace sugi::text
