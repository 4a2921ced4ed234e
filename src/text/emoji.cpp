#include "text/emoji.hpp"

#include <algorithm>

#include "base/big_endian.hpp"
#include "base/image_info.hpp"
#include "base/utf8.hpp"

namespace sugi::text {
namespace {

constexpr char32_t kJoiner = 0x200d;
constexpr char32_t kKeycap = 0x20e3;
constexpr std::uint32_t kMostStrikes = 64;

bool isRegionLetter(char32_t character) { return character >= 0x1f1e6 && character <= 0x1f1ff; }

// Selectors, skin tones, and the tags that spell the flag of a part of a country.
bool modifiesEmoji(char32_t character) {
  return character == kEmojiSelector || character == kKeycap ||
         (character >= 0x1f3fb && character <= 0x1f3ff) || (character >= 0xe0020 && character <= 0xe007f);
}

// Moves past the next character if it passes the test.
template <class Test>
bool skipIf(std::string_view text, std::size_t& at, Test test) {
  std::size_t after = at;
  if (at >= text.size() || !test(utf8::next(text, after))) return false;
  at = after;
  return true;
}

std::optional<GlyphPicture> placedPicture(std::string_view png, Point bottomLeft, double pixelsPerEm) {
  constexpr double kLargest = 8;  // ems
  const std::optional<ImageInfo> info = readImageInfo(png);
  if (!info || info->kind != ImageKind::Png || pixelsPerEm <= 0) return std::nullopt;
  const Point corner = bottomLeft * (1 / pixelsPerEm);
  const Size size{info->pixelWidth / pixelsPerEm, info->pixelHeight / pixelsPerEm};
  if (std::max(size.width, size.height) > kLargest) return std::nullopt;
  return GlyphPicture{png, {corner.x, -corner.y - size.height, corner.x + size.width, -corner.y}};
}

// The place of the strike with the most pixels to the em.
template <class PlaceOf, class SizeAt>
std::uint64_t largestStrike(std::uint32_t count, PlaceOf placeOf, SizeAt sizeAt) {
  std::uint64_t best = placeOf(0);
  for (std::uint32_t strike = 1; strike < std::min(count, kMostStrikes); ++strike) {
    if (sizeAt(placeOf(strike)) > sizeAt(best)) best = placeOf(strike);
  }
  return best;
}

class LigatureSearch {
 public:
  LigatureSearch(std::string_view table, std::span<const std::uint32_t> glyphs)
      : table_(table), glyphs_(glyphs) {}

  std::uint32_t inAllLookups() {
    constexpr std::uint32_t kLigatureType = 4, kExtensionType = 7;
    const std::uint64_t list = word(8);
    for (std::uint64_t i = 0; goesOn(i, list); ++i) {
      const std::uint64_t lookup = list + word(list + 2 + 2 * i);
      for (std::uint64_t k = 0; goesOn(k, lookup + 4); ++k) {
        const std::uint64_t subtable = lookup + word(lookup + 6 + 2 * k);
        const bool extended = word(lookup) == kExtensionType;
        if (word(extended ? subtable + 2 : lookup) != kLigatureType) break;
        if (const std::uint32_t found =
                inSubtable(subtable + (extended ? uint32At(table_, subtable + 4) : 0)))
          return found;
      }
    }
    return 0;
  }

 private:
  [[nodiscard]] std::uint32_t word(std::uint64_t at) const { return uint16At(table_, at); }

  // For a loop over a list whose length is at `countAt`.
  bool goesOn(std::uint64_t turn, std::uint64_t countAt) { return turn < word(countAt) && --stepsLeft_ > 0; }

  std::optional<std::uint64_t> coverageIndex(std::uint64_t coverage) {
    const std::uint32_t glyph = glyphs_.front();
    const bool ranges = word(coverage) == 2;
    for (std::uint64_t i = 0; goesOn(i, coverage + 2); ++i) {
      const std::uint64_t record = coverage + 4 + i * (ranges ? 6 : 2);
      if (glyph >= word(record) && glyph <= word(record + (ranges ? 2 : 0)))
        return ranges ? word(record + 4) + glyph - word(record) : i;
    }
    return std::nullopt;
  }

  std::uint32_t inSubtable(std::uint64_t subtable) {
    const std::optional<std::uint64_t> index = coverageIndex(subtable + word(subtable + 2));
    if (!index || *index >= word(subtable + 4)) return 0;
    const std::uint64_t set = subtable + word(subtable + 6 + 2 * *index);
    for (std::uint64_t i = 0; goesOn(i, set); ++i) {
      const std::uint64_t ligature = set + word(set + 2 + 2 * i);
      bool matches = word(ligature + 2) == glyphs_.size();
      for (std::size_t k = 1; matches && k < glyphs_.size(); ++k)
        matches = word(ligature + 2 + 2 * k) == glyphs_[k];
      if (matches) return word(ligature);
    }
    return 0;
  }

  std::string_view table_;
  std::span<const std::uint32_t> glyphs_;
  int stepsLeft_ = 10'000;
};

}  // namespace

bool showsAsEmoji(std::string_view text, std::size_t at) {
  const char32_t character = utf8::next(text, at);
  return (character >= 0x1f300 && character <= 0x1faff) || skipIf(text, at, modifiesEmoji);
}

std::size_t endOfSequence(std::string_view text, std::size_t at) {
  constexpr int kLongestSequence = 16;
  if (isRegionLetter(utf8::next(text, at))) {
    skipIf(text, at, isRegionLetter);
    return at;
  }
  for (int length = 1; length < kLongestSequence; ++length) {
    if (skipIf(text, at, modifiesEmoji)) continue;
    if (!skipIf(text, at, [](char32_t next) { return next == kJoiner; })) break;
    skipIf(text, at, [](char32_t) { return true; });
  }
  return at;
}

// Index formats 1 and 3 with image formats 17 and 18, which are what the makers of emoji fonts write.
std::optional<GlyphPicture> cbdtPicture(std::string_view locations, std::string_view data,
                                        std::uint32_t glyph) {
  constexpr std::uint32_t kMostRanges = 10'000;
  const auto sizeAt = [&](std::uint64_t strike) { return byteAt(locations, strike + 45); };
  const std::uint64_t strike = largestStrike(
      uint32At(locations, 4), [](std::uint64_t number) { return 8 + 48 * number; }, sizeAt);
  const std::uint64_t ranges = uint32At(locations, strike);
  for (std::uint64_t i = 0; i < std::min(uint32At(locations, strike + 8), kMostRanges); ++i) {
    const std::uint32_t first = uint16At(locations, ranges + 8 * i);
    if (glyph < first || glyph > uint16At(locations, ranges + 8 * i + 2)) continue;
    const std::uint64_t index = ranges + uint32At(locations, ranges + 8 * i + 4);
    const std::uint32_t indexFormat = uint16At(locations, index);
    const std::uint32_t imageFormat = uint16At(locations, index + 2);
    if ((indexFormat != 1 && indexFormat != 3) || (imageFormat != 17 && imageFormat != 18)) break;
    const auto offsetOf = [&](std::uint64_t number) {
      return std::uint64_t{uint32At(locations, index + 4)} +
             (indexFormat == 1 ? uint32At(locations, index + 8 + 4 * number)
                               : uint16At(locations, index + 8 + 2 * number));
    };
    const std::string_view record = bytesBetween(data, offsetOf(glyph - first), offsetOf(glyph - first + 1));
    const std::uint64_t start = imageFormat == 17 ? 9 : 12;
    const auto bearing = [&](std::size_t at) { return 1.0 * static_cast<std::int8_t>(byteAt(record, at)); };
    return placedPicture(bytesBetween(record, start, start + uint32At(record, start - 4)),
                         {bearing(2), bearing(3) - byteAt(record, 0)}, sizeAt(strike));
  }
  return std::nullopt;
}

std::optional<GlyphPicture> sbixPicture(std::string_view table, std::uint32_t glyph) {
  const auto sizeAt = [&](std::uint64_t strike) { return uint16At(table, strike); };
  const std::uint64_t strike = largestStrike(
      uint32At(table, 4), [&](std::uint64_t number) { return uint32At(table, 8 + 4 * number); }, sizeAt);
  const auto recordOf = [&](std::uint64_t number) {
    return bytesBetween(table, strike + uint32At(table, strike + 4 + 4 * number),
                        strike + uint32At(table, strike + 8 + 4 * number));
  };
  std::string_view record = recordOf(glyph);
  if (bytesBetween(record, 4, 8) == "dupe") record = recordOf(uint16At(record, 8));
  return placedPicture(bytesBetween(record, 8, record.size()),
                       {1.0 * int16At(record, 0), 1.0 * int16At(record, 2)}, sizeAt(strike));
}

std::uint32_t findLigature(std::string_view table, std::span<const std::uint32_t> glyphs) {
  return glyphs.size() < 2 ? 0 : LigatureSearch(table, glyphs).inAllLookups();
}

}  // namespace sugi::text
