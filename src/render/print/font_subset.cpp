// Outlines are encoded anew rather than copied, so nothing of a user's font but its shapes reaches a
// document.

#include "render/print/font_subset.hpp"

#include <algorithm>

#include "base/big_endian.hpp"
#include "render/compress/checksum.hpp"

namespace sugi::render {
namespace {

using text::OutlineStep;

constexpr std::size_t kMostSubsetGlyphs = 256 - kFirstGlyphCode;
constexpr std::size_t kMostOutlineBytes = 60000;

void appendWords(std::string& bytes, std::initializer_list<std::int64_t> words) {
  for (const std::int64_t word : words) {
    bytes += static_cast<char>(word >> 8);
    bytes += static_cast<char>(word);
  }
}

void appendLong(std::string& bytes, std::int64_t value) { appendWords(bytes, {value >> 16, value}); }

struct ContourPoint {
  int x;
  int y;
  bool onCurve;
};

struct Contours {
  std::vector<ContourPoint> points;
  std::vector<int> ends;
};

// Leaves out what TrueType implies: the return to the start, and points midway between two handles.
Contours contoursOf(const text::Outline& outline) {
  Contours contours;
  std::vector<ContourPoint>& points = contours.points;
  points.reserve(2 * outline.steps.size());
  for (std::size_t i = 0; i < outline.steps.size(); ++i) {
    const OutlineStep& step = outline.steps[i];
    const OutlineStep next = i + 1 < outline.steps.size() ? outline.steps[i + 1] : OutlineStep{};
    const bool curves = step.kind == OutlineStep::Kind::Quadratic;
    const bool closes = next.kind == OutlineStep::Kind::Move;
    const bool midway = curves && next.kind == OutlineStep::Kind::Quadratic &&
                        std::abs(step.handleX + next.handleX - 2 * step.x) <= 1 &&
                        std::abs(step.handleY + next.handleY - 2 * step.y) <= 1;
    if (curves) points.push_back({step.handleX, step.handleY, false});
    if (step.kind == OutlineStep::Kind::Move || (!closes && !midway))
      points.push_back({step.x, step.y, true});
    if (closes) contours.ends.push_back(static_cast<int>(points.size()) - 1);
  }
  return contours;
}

// Returns the flags for x; those for y are one bit higher.
unsigned appendDelta(std::string& bytes, int delta) {
  constexpr unsigned kShort = 2, kSameOrPositive = 16;
  if (delta == 0) return kSameOrPositive;
  if (std::abs(delta) > 255) {
    appendWords(bytes, {delta});
    return 0;
  }
  bytes += static_cast<char>(std::abs(delta));
  return kShort | (delta > 0 ? kSameOrPositive : 0);
}

void appendBox(std::string& bytes, const Box& box) {
  for (const double side : {box.left, box.top, box.right, box.bottom})
    appendWords(bytes, {static_cast<int>(side)});
}

std::string encodeGlyph(const Contours& contours, const Box& bounds) {
  std::string bytes;
  if (contours.points.empty()) return bytes;
  appendWords(bytes, {static_cast<int>(contours.ends.size())});
  appendBox(bytes, bounds);
  for (const int end : contours.ends) appendWords(bytes, {end});
  appendWords(bytes, {0});  // no instructions
  std::string xs;
  std::string ys;
  ContourPoint last{0, 0, true};
  for (const ContourPoint& point : contours.points) {
    const unsigned xFlags = appendDelta(xs, point.x - last.x);
    const unsigned yFlags = appendDelta(ys, point.y - last.y) << 1U;
    bytes += static_cast<char>(xFlags | yFlags | (point.onCurve ? 1U : 0U));
    last = point;
  }
  bytes.append(xs).append(ys);
  bytes.resize(bytes.size() + bytes.size() % 2);
  return bytes;
}

std::int64_t glyphCountOf(const FontSubset& subset) {
  return static_cast<std::int64_t>(subset.glyphs.size()) + 1;
}

// For the Macintosh platform, which PDF's symbolic fonts use.
std::string cmapTable(const FontSubset& subset) {
  const std::int64_t count = glyphCountOf(subset) - 1;
  std::string table;
  appendWords(table, {0, 1, 1, 0, 0, 12, 6, 10 + 2 * count, 0, kFirstGlyphCode, count});
  for (int glyph = 1; glyph <= count; ++glyph) appendWords(table, {glyph});
  return table;
}

std::string headTable(const FontSubset& subset) {
  std::string table;
  appendWords(table, {1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, text::kOutlineUnitsPerEm, 0, 0, 0, 0, 0, 0, 0, 0});
  appendBox(table, subset.bounds);
  appendWords(table, {0, 8, 2, 0, 0});
  return table;
}

std::string hheaTable(const FontSubset& subset) {
  const auto ascent = static_cast<int>(subset.bounds.bottom);
  const auto descent = static_cast<int>(subset.bounds.top);
  int widest = 0;
  for (const SubsetGlyph& glyph : subset.glyphs) widest = std::max(widest, glyph.advance);
  std::string table;
  appendWords(table,
              {1, 0, ascent, descent, 0, widest, 0, 0, widest, 1, 0, 0, 0, 0, 0, 0, 0, glyphCountOf(subset)});
  return table;
}

std::string hmtxTable(const FontSubset& subset) {
  std::string table(4, '\0');
  for (const SubsetGlyph& glyph : subset.glyphs) appendWords(table, {glyph.advance, glyph.left});
  return table;
}

std::string locaTable(const FontSubset& subset) {
  std::string table(4, '\0');
  for (const SubsetGlyph& glyph : subset.glyphs) appendWords(table, {static_cast<int>(glyph.end / 2)});
  return table;
}

std::string maxpTable(const FontSubset& subset) {
  std::string table;
  appendWords(table, {1, 0, glyphCountOf(subset), subset.mostPoints, subset.mostContours, 0, 0, 1, 0, 0, 0, 0,
                      0, 0, 0, 0});
  return table;
}

std::uint32_t sumOfLongs(std::string_view bytes) {
  std::uint32_t sum = 0;
  for (std::size_t at = 0; at < bytes.size(); at += 4) sum += uint32At(bytes, at);
  return sum;
}

// Different subsets need different names, also once documents are merged.
std::string tagFor(const FontSubset& subset, std::size_t index) {
  std::string identity = std::to_string(index) + subset.outlines;
  for (const SubsetGlyph& glyph : subset.glyphs) appendLong(identity, glyph.character);
  std::string tag;
  for (std::uint32_t hash = crc32(identity); tag.size() < 6; hash /= 26)
    tag += static_cast<char>('A' + hash % 26);
  return tag + '+';
}

}  // namespace

std::string FontSubset::file() const {
  const std::pair<std::string_view, std::string> tables[] = {
      {"cmap", cmapTable(*this)}, {"glyf", outlines.empty() ? std::string(4, '\0') : outlines},
      {"head", headTable(*this)}, {"hhea", hheaTable(*this)},
      {"hmtx", hmtxTable(*this)}, {"loca", locaTable(*this)},
      {"maxp", maxpTable(*this)}};
  constexpr int kCount = 7;
  constexpr int kDirectorySize = 12 + 16 * kCount;
  std::string directory;
  std::string data;
  appendWords(directory, {1, 0, kCount, 64, 2, 16 * kCount - 64});
  for (const auto& [tag, table] : tables) {
    directory += tag;
    appendLong(directory, sumOfLongs(table));
    appendLong(directory, kDirectorySize + static_cast<int>(data.size()));
    appendLong(directory, static_cast<int>(table.size()));
    data += table;
    data.resize((data.size() + 3) / 4 * 4);
  }
  return directory + data;
}

GlyphCode FontSubsets::codeOf(const text::DrawnGlyph& glyph) {
  // One shape may stand for several texts, such as a letter and its joined form. Their last two bytes tell
  // them apart.
  const std::uint32_t typed =
      byteAt(glyph.typed, glyph.typed.size() - 2) << 8U | byteAt(glyph.typed, glyph.typed.size() - 1);
  const auto [entry, isNew] = codes_.try_emplace(std::uint64_t{typed} << 48U | glyph.shape());
  if (isNew) entry->second = add(glyph);
  return entry->second;
}

GlyphCode FontSubsets::add(const text::DrawnGlyph& glyph) {
  const text::Outline outline = text::outlineOf(glyph, fonts_);
  const Contours contours = contoursOf(outline);
  Box bounds = contours.points.empty() ? Box{} : kNoBox;
  for (const ContourPoint& point : contours.points)
    bounds = united(bounds, Point{1.0 * point.x, 1.0 * point.y});
  std::string bytes = encodeGlyph(contours, bounds);
  if (bytes.size() > kMostOutlineBytes)
    bytes.clear();  // some twelve thousand points: no glyph of a real font

  const auto [open, isNew] = openSubsets_.try_emplace(glyph.style());
  if (isNew || subsets_[open->second].glyphs.size() == kMostSubsetGlyphs ||
      subsets_[open->second].outlines.size() + bytes.size() > kMostOutlineBytes) {
    open->second = static_cast<int>(subsets_.size());
    subsets_.emplace_back().name = text::postScriptName(glyph.face, fonts_);
  }
  FontSubset& subset = subsets_[open->second];
  subset.outlines += bytes;
  subset.glyphs.push_back({glyph.character, glyph.typed, glyph.ligature != 0, outline.advance,
                           static_cast<int>(bounds.left), subset.outlines.size()});
  subset.bounds = united(subset.bounds, bounds);
  subset.mostPoints = std::max(subset.mostPoints, static_cast<int>(contours.points.size()));
  subset.mostContours = std::max(subset.mostContours, static_cast<int>(contours.ends.size()));
  return {open->second, kFirstGlyphCode + static_cast<int>(subset.glyphs.size()) - 1, outline.advance};
}

std::vector<FontSubset> FontSubsets::take() {
  for (std::size_t i = 0; i < subsets_.size(); ++i) subsets_[i].name.insert(0, tagFor(subsets_[i], i));
  return std::move(subsets_);
}

}  // namespace sugi::render
