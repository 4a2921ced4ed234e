#include "text/opentype.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/big_endian.hpp"
#include "base/utf8.hpp"

namespace sugi::text {

// In place of stb_truetype's own, whose 16 bits a composite glyph can overflow. The checked depth of nesting
// keeps coordinates within 64.
struct WideVertex {
  std::int64_t x, y, cx, cy, cx1, cy1;
  unsigned char type;
};

}  // namespace sugi::text

#define stbtt_vertex sugi::text::WideVertex
#define stbtt_vertex_type std::int64_t

// stb_truetype reads one vertex too far after a contour of a single point, hence the spare bytes.
#define STBTT_malloc(size, context) std::calloc((size) + sizeof(stbtt_vertex), 1)
#define STBTT_free(memory, context) std::free(memory)
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace sugi::text {

OpenType::OpenType(std::string_view bytes) : info_(std::make_unique<stbtt_fontinfo>()) {
  stbtt_InitFont(info_.get(), reinterpret_cast<const unsigned char*>(bytes.data()), 0);
  emsPerUnit_ = 1.0 / uint16At(bytes, info_->head + 18);
}

// stbtt_InitFont refuses a face without outlines, and would read tables that were not checked.
OpenType::OpenType(std::string_view bytes, const SoundFace& face)
    : info_(std::make_unique<stbtt_fontinfo>()) {
  const auto table = [&](std::string_view tag) { return findTable(bytes, face.start, tag); };
  const auto offsetOf = [&](std::string_view part) {
    return part.empty() ? 0 : static_cast<int>(part.data() - bytes.data());
  };
  info_->data = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
  info_->numGlyphs = static_cast<int>(uint16At(table("maxp"), 4));
  info_->index_map = static_cast<int>(face.characterMap);
  info_->hhea = offsetOf(table("hhea"));
  info_->hmtx = offsetOf(table("hmtx"));
  info_->kern = face.kerns ? offsetOf(table("kern")) : 0;
  emsPerUnit_ = 1.0 / uint16At(table("head"), 18);

  if (face.trueType) {
    info_->glyf = offsetOf(face.trueType->outlines);
    info_->loca = offsetOf(face.trueType->locations);
    info_->indexToLocFormat = face.trueType->longLocations ? 1 : 0;
    unchecked_ = face.trueType;
  } else if (!table("CFF ").empty()) {
    cff_.emplace(table("CFF "));
  }
  bitmapLocations_ = table("CBLC");
  bitmapData_ = table("CBDT");
  appleBitmaps_ = table("sbix");
  substitutions_ = table("GSUB");
  paintsVectors_ = !table("COLR").empty() || !table("SVG ").empty();
}

OpenType::~OpenType() = default;

int OpenType::glyphOf(char32_t character) const {
  if (character == 0xffff) return 0;  // ends a character map, often with a wild offset
  const int glyph = stbtt_FindGlyphIndex(info_.get(), static_cast<int>(character));
  return glyph > 0 && glyph < info_->numGlyphs ? glyph : 0;
}

// Some fonts spell their ligatures with the selectors, and some without.
int OpenType::ligatureOf(std::string_view sequence) const {
  for (const bool withSelectors : {false, true}) {
    std::vector<std::uint32_t> glyphs;
    for (std::size_t at = 0; at < sequence.size();) {
      const char32_t character = utf8::next(sequence, at);
      if (withSelectors || character != kEmojiSelector) glyphs.push_back(glyphOf(character));
    }
    const auto ligature = static_cast<int>(findLigature(substitutions_, glyphs));
    if (ligature > 0 && ligature < info_->numGlyphs) return ligature;
  }
  return 0;
}

double OpenType::advance(int glyph) const {
  int units = 0;
  stbtt_GetGlyphHMetrics(info_.get(), glyph, &units, nullptr);
  return std::max(units, 0) * emsPerUnit_;
}

double OpenType::kerning(char32_t left, char32_t right) const {
  if (info_->kern == 0) return 0;
  return stbtt_GetGlyphKernAdvance(info_.get(), glyphOf(left), glyphOf(right)) * emsPerUnit_;
}

std::optional<GlyphPicture> OpenType::picture(int glyph) const {
  if (!bitmapData_.empty()) return cbdtPicture(bitmapLocations_, bitmapData_, glyph);
  return appleBitmaps_.empty() ? std::nullopt : sbixPicture(appleBitmaps_, glyph);
}

std::optional<Outline> OpenType::outline(int glyph) const {
  if (unchecked_ && !isSoundGlyph(*unchecked_, glyph)) return std::nullopt;
  std::optional<Outline> outline = Outline{};
  if (info_->glyf != 0) outline = trueTypeOutline(glyph);
  if (cff_) outline = cff_->outline(glyph, emsPerUnit_ * kOutlineUnitsPerEm);
  if (outline) outline->advance = wholeUnits(advance(glyph) * kOutlineUnitsPerEm);
  return outline;
}

// Colour fonts leave the outlines of their pictures empty.
bool OpenType::canDraw(int glyph) const {
  if (picture(glyph)) return true;
  const std::optional<Outline> drawn = outline(glyph);
  return drawn && (!drawn->steps.empty() || glyph == glyphOf(U' ') || !(paintsVectors_ || hasPictures()));
}

Outline OpenType::trueTypeOutline(int glyph) const {
  const auto scaled = [&](std::int64_t units) {
    return wholeUnits(static_cast<double>(units) * emsPerUnit_ * kOutlineUnitsPerEm);
  };
  Outline outline;
  stbtt_vertex* vertices = nullptr;
  const int count = stbtt_GetGlyphShape(info_.get(), glyph, &vertices);
  const std::unique_ptr<stbtt_vertex, void (*)(void*)> owner(vertices, std::free);
  outline.steps.reserve(count);
  for (int i = 0; i < count; ++i) {
    const stbtt_vertex& vertex = vertices[i];
    const auto kind = vertex.type == STBTT_vmove   ? OutlineStep::Kind::Move
                      : vertex.type == STBTT_vline ? OutlineStep::Kind::Line
                                                   : OutlineStep::Kind::Quadratic;
    outline.steps.push_back({kind, scaled(vertex.x), scaled(vertex.y), scaled(vertex.cx), scaled(vertex.cy)});
  }
  return outline;
}

}  // namespace sugi::text
