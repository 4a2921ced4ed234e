#include "text/font_check.hpp"

#include <algorithm>
#include <string>

#include "base/big_endian.hpp"
#include "base/diagnostics.hpp"

namespace sugi::text {
namespace {

constexpr std::size_t kLargestFontFile = 1U << 30U;  // stb_truetype keeps offsets in an int
constexpr std::uint32_t kMostFaces = 64;
constexpr int kDeepestComposite = 8;
constexpr std::uint32_t kMostGlyphPoints = 30000;  // with those of all its components

void require(bool condition, const char* part) {
  if (!condition) throw Refusal(std::string("its ") + part + " is damaged");
}

std::string_view requiredTable(std::string_view bytes, std::uint32_t start, std::string_view tag,
                               std::size_t leastSize) {
  const std::string_view table = findTable(bytes, start, tag);
  if (table.size() < leastSize) throw Refusal("its table '" + std::string(tag) + "' is missing or too short");
  return table;
}

void checkDirectory(std::string_view bytes, std::uint64_t start) {
  const std::uint32_t version = uint32At(bytes, start);
  if (version != 0x10000 && version != uint32At("true", 0) && version != uint32At("OTTO", 0))
    throw Refusal("it is not a TrueType or OpenType font");
  const std::uint64_t end = start + 12 + 16 * uint16At(bytes, start + 4);
  require(end <= bytes.size(), "list of tables");
  for (std::uint64_t entry = start + 12; entry < end; entry += 16) {
    const std::uint64_t offset = uint32At(bytes, entry + 8);
    if (offset + uint32At(bytes, entry + 12) > bytes.size()) throw Refusal("the file is cut short");
    require(offset != 0 || uint32At(bytes, entry + 12) == 0, "list of tables");
  }
}

void checkSegmentMap(std::string_view map) {
  const std::uint32_t segments = uint16At(map, 6) / 2;
  const std::uint32_t searchRange = uint16At(map, 8) / 2;
  const std::uint32_t searchSteps = uint16At(map, 10);
  require(searchSteps < 16 && searchRange == 1U << searchSteps &&
              searchRange + uint16At(map, 12) / 2 == segments && 16 + 8 * segments <= map.size(),
          "character map");
  for (std::uint32_t segment = 0; segment < segments; ++segment) {
    const std::uint32_t last = std::min(uint16At(map, 14 + 2 * segment), 0xfffeU);
    const std::uint32_t first = uint16At(map, 16 + 2 * (segments + segment));
    const std::uint32_t place = 16 + 2 * (3 * segments + segment);
    const std::uint32_t offset = uint16At(map, place);
    require(offset == 0 || first > last || place + offset + 2 * (last - first + 1) <= map.size(),
            "character map");
  }
}

// The offset in `table` of its fullest Unicode subtable.
std::uint32_t checkedCharacterMap(std::string_view table) {
  const std::uint32_t end = 4 + 8 * uint16At(table, 2);
  require(end <= table.size(), "character map");
  std::uint32_t best = 0;
  std::uint32_t bestFormat = 0;
  for (std::uint32_t record = 4; record < end; record += 8) {
    const std::uint32_t encoding = uint32At(table, record);  // the platform in the upper half
    const std::uint32_t offset = uint32At(table, record + 4);
    const std::uint32_t format = uint16At(table, offset);
    const bool isUnicode = encoding <= 0xffff || encoding == 0x30001 || encoding == 0x3000a;
    if (!isUnicode || (format != 4 && format != 12) || format < bestFormat) continue;
    best = offset;
    bestFormat = format;
  }
  if (bestFormat == 0) throw Refusal("it has no Unicode character map");
  const std::string_view map = table.substr(best);
  if (bestFormat == 4) checkSegmentMap(map);
  if (bestFormat == 12) require(16 + 12 * std::uint64_t{uint32At(map, 12)} <= map.size(), "character map");
  return best;
}

class GlyphChecker {
 public:
  explicit GlyphChecker(const TrueTypeTables& tables) : tables_(tables) {}

  void checkAll() {
    measures_.resize(tables_.glyphCount);
    for (std::uint32_t glyph = 0; glyph < tables_.glyphCount; ++glyph) check(glyph, 0);
  }

  // The limit on points bounds the work, so nothing needs to be remembered.
  void checkOne(std::uint32_t glyph) { check(glyph, 0); }

 private:
  struct Measure {
    std::uint32_t points = 0;  // 0 until checked; each glyph counts as one more
    int nesting = 0;
  };

  [[nodiscard]] std::uint32_t location(std::uint32_t glyph) const {
    return tables_.longLocations ? uint32At(tables_.locations, 4 * glyph)
                                 : 2 * uint16At(tables_.locations, 2 * glyph);
  }

  Measure check(std::uint32_t glyph, int depth) {
    require(glyph < tables_.glyphCount && depth <= kDeepestComposite, "outline of a composite glyph");
    if (!measures_.empty() && measures_[glyph].points != 0) return measures_[glyph];
    const std::uint32_t start = location(glyph);
    const std::uint32_t end = location(glyph + 1);
    require(start <= end && end <= tables_.outlines.size(), "index of outlines");
    const std::string_view data = tables_.outlines.substr(start, end - start);
    require(data.empty() || data.size() >= 10, "outline of a glyph");
    const int contours = int16At(data, 0);
    const Measure measure =
        contours < 0 ? checkComposite(data, depth) : Measure{1 + checkSimple(data, contours)};
    require(measure.points <= kMostGlyphPoints && measure.nesting <= kDeepestComposite, "outline of a glyph");
    if (!measures_.empty()) measures_[glyph] = measure;
    return measure;
  }

  static std::uint32_t checkSimple(std::string_view data, int contours) {
    constexpr std::uint32_t kShortX = 2, kShortY = 4, kRepeat = 8, kSameX = 16, kSameY = 32;
    if (contours == 0) return 0;
    std::size_t at = 10;
    std::uint32_t points = 0;
    for (int contour = 0; contour < contours; ++contour, at += 2) {
      require(uint16At(data, at) >= points, "outline of a glyph");
      points = uint16At(data, at) + 1;
    }
    at += 2 + uint16At(data, at);
    std::size_t coordinateBytes = 0;
    for (std::uint32_t point = 0; point < points && at <= data.size();) {
      const std::uint32_t flags = byteAt(data, at++);
      const std::uint32_t count =
          std::min((flags & kRepeat) != 0 ? 1 + byteAt(data, at++) : 1, points - point);
      const auto bytesFor = [&](std::uint32_t isShort, std::uint32_t isSame) {
        return (flags & isShort) != 0 ? 1U : (flags & isSame) != 0 ? 0U : 2U;
      };
      coordinateBytes += count * (bytesFor(kShortX, kSameX) + bytesFor(kShortY, kSameY));
      point += count;
    }
    require(at + coordinateBytes <= data.size(), "outline of a glyph");
    return points;
  }

  Measure checkComposite(std::string_view data, int depth) {
    constexpr std::uint32_t kWordOffsets = 1, kByOffset = 2, kScale = 8, kMore = 32, kTwoScales = 64,
                            kMatrix = 128;
    Measure whole{1};
    std::size_t at = 10;
    for (std::uint32_t flags = kMore; (flags & kMore) != 0 && whole.points <= kMostGlyphPoints;) {
      flags = uint16At(data, at);
      const std::uint32_t component = uint16At(data, at + 2);
      at += (flags & kWordOffsets) != 0 ? 8 : 6;
      at += (flags & kScale) != 0 ? 2 : (flags & kTwoScales) != 0 ? 4 : (flags & kMatrix) != 0 ? 8 : 0;
      require(at <= data.size(), "outline of a composite glyph");
      if ((flags & kByOffset) == 0)
        throw Refusal("it places parts of glyphs by matching points, which is not supported");
      const Measure part = check(component, depth + 1);
      whole = {whole.points + part.points, std::max(whole.nesting, part.nesting + 1)};
    }
    return whole;
  }

  const TrueTypeTables& tables_;
  std::vector<Measure> measures_;
};

SoundFace checkFace(std::string_view bytes, std::uint32_t start) {
  checkDirectory(bytes, start);
  const std::string_view header = requiredTable(bytes, start, "head", 54);
  const std::uint32_t unitsPerEm = uint16At(header, 18);
  const std::uint32_t locationFormat = uint16At(header, 50);
  require(unitsPerEm >= 16 && unitsPerEm <= 16384 && locationFormat <= 1, "header");

  const std::uint32_t advances = uint16At(requiredTable(bytes, start, "hhea", 36), 34);
  require(advances > 0 && 4 * advances <= requiredTable(bytes, start, "hmtx", 4).size(), "table of widths");

  const std::uint32_t glyphs = uint16At(requiredTable(bytes, start, "maxp", 6), 4);
  const auto has = [&](std::string_view tag) { return !findTable(bytes, start, tag).empty(); };
  std::optional<TrueTypeTables> trueType;
  if (has("glyf")) {
    trueType = {findTable(bytes, start, "glyf"), requiredTable(bytes, start, "loca", 2), locationFormat == 1,
                glyphs};
    require((glyphs + 1) * (locationFormat == 1 ? 4 : 2) <= trueType->locations.size(), "index of outlines");
  } else if (!has("CFF ") && !has("CBDT") && !has("sbix")) {
    throw Refusal(has("CFF2") ? "it is a variable font with CFF2 outlines; use a static font of its family"
                              : "it has neither outlines nor colour bitmaps");
  }

  const std::string_view characters = requiredTable(bytes, start, "cmap", 4);
  const auto map =
      static_cast<std::uint32_t>(characters.data() - bytes.data()) + checkedCharacterMap(characters);
  const std::string_view kerning = findTable(bytes, start, "kern");
  return {start, map, 18 + 6 * uint16At(kerning, 10) <= kerning.size(), trueType};
}

}  // namespace

std::string_view findTable(std::string_view bytes, std::uint32_t faceStart, std::string_view tag) {
  for (std::uint32_t table = 0; table < uint16At(bytes, faceStart + 4); ++table) {
    const std::uint32_t entry = faceStart + 12 + 16 * table;
    if (uint32At(bytes, entry) == uint32At(tag, 0))
      return bytes.substr(uint32At(bytes, entry + 8), uint32At(bytes, entry + 12));
  }
  return {};
}

void checkAllGlyphs(const TrueTypeTables& tables) { GlyphChecker(tables).checkAll(); }

bool isSoundGlyph(const TrueTypeTables& tables, std::uint32_t glyph) try {
  GlyphChecker(tables).checkOne(glyph);
  return true;
} catch (const Refusal&) {
  return false;
}

std::vector<SoundFace> checkFont(std::string_view bytes) {
  if (bytes.size() > kLargestFontFile) throw Refusal("it is larger than 1 GB");
  if (!bytes.starts_with("ttcf")) return {checkFace(bytes, 0)};
  const std::uint32_t count = uint32At(bytes, 8);
  require(count > 0 && 12 + 4 * std::uint64_t{count} <= bytes.size(), "list of faces");
  std::vector<SoundFace> faces;
  for (std::uint32_t face = 0; face < std::min(count, kMostFaces); ++face) {
    faces.push_back(checkFace(bytes, uint32At(bytes, 12 + 4 * face)));
  }
  return faces;
}

}  // namespace sugi::text
