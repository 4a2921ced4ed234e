#include "text/truetype.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/big_endian.hpp"
#include "text/builtin_faces.hpp"
#include "text/user_face.hpp"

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
namespace {

constexpr double kFarthestUnit = 16383;  // so that differences fit 16 bits in an embedded font

int toOutlineUnits(std::int64_t units, double emsPerUnit) {
  const double scaled = std::floor(static_cast<double>(units) * emsPerUnit * kOutlineUnitsPerEm + 0.5);
  return static_cast<int>(std::clamp(scaled, -kFarthestUnit, kFarthestUnit));
}

void addBoxContour(Outline& outline, int fromX, int bottom, int toX, int top) {
  using Kind = OutlineStep::Kind;
  outline.steps.insert(outline.steps.end(), {{Kind::Move, fromX, bottom},
                                             {Kind::Line, fromX, top},
                                             {Kind::Line, toX, top},
                                             {Kind::Line, toX, bottom},
                                             {Kind::Line, fromX, bottom}});
}

Outline hollowBox(double advance) {
  constexpr int kGap = 200;
  constexpr int kWall = 140;
  constexpr int kTop = 1500;
  Outline box;
  box.advance = static_cast<int>(advance * kOutlineUnitsPerEm);
  addBoxContour(box, kGap, 0, box.advance - kGap, kTop);
  addBoxContour(box, box.advance - kGap - kWall, kWall, kGap + kWall, kTop - kWall);
  return box;
}

}  // namespace

TrueType::TrueType(std::string_view bytes, const SoundFace& face)
    : info_(std::make_unique<stbtt_fontinfo>()) {
  stbtt_InitFont(info_.get(), reinterpret_cast<const unsigned char*>(bytes.data()),
                 static_cast<int>(face.start));
  if (face.characterMap != 0) info_->index_map = static_cast<int>(face.characterMap);
  if (!face.kerns) info_->kern = 0;
  info_->gpos = 0;  // never checked
  emsPerUnit_ = 1.0 / uint16At(bytes, info_->head + 18);
}

TrueType::~TrueType() = default;

int TrueType::glyphOf(char32_t character) const {
  if (character == 0xffff) return 0;  // ends a character map, often with a wild offset
  const int glyph = stbtt_FindGlyphIndex(info_.get(), static_cast<int>(character));
  return glyph > 0 && glyph < info_->numGlyphs ? glyph : 0;
}

std::optional<double> TrueType::advance(char32_t character) const {
  const int glyph = glyphOf(character);
  if (glyph == 0) return std::nullopt;
  int units = 0;
  stbtt_GetGlyphHMetrics(info_.get(), glyph, &units, nullptr);
  return std::max(units, 0) * emsPerUnit_;
}

double TrueType::kerning(char32_t left, char32_t right) const {
  if (info_->kern == 0) return 0;
  return stbtt_GetGlyphKernAdvance(info_.get(), glyphOf(left), glyphOf(right)) * emsPerUnit_;
}

Outline TrueType::outline(char32_t character) const {
  const int glyph = glyphOf(character);
  const auto scaled = [&](std::int64_t units) { return toOutlineUnits(units, emsPerUnit_); };
  Outline outline;
  stbtt_GetGlyphHMetrics(info_.get(), glyph, &outline.advance, nullptr);
  outline.advance = scaled(std::max(outline.advance, 0));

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

Outline outlineOf(const Glyph& glyph, const FontSet& fonts) {
  if (glyph.face == Glyph::kMissing) return hollowBox(glyph.advance);
  if (const UserFace* face = fonts.userFace(glyph.face)) return face->file().outline(glyph.character);
  return TrueType(kFaceFiles[glyph.face], {}).outline(glyph.character);
}

std::string postScriptName(FaceId face, const FontSet& fonts) {
  constexpr const char* kFamilies[] = {"Sans", "Serif", "Mono", "NarrowSans", "NarrowSerif"};
  constexpr const char* kStyles[] = {"", "-Bold", "-Italic", "-BoldItalic"};
  if (face == Glyph::kMissing) return "SugiMissing";
  if (const UserFace* own = fonts.userFace(face)) return own->names().postScript;
  return std::string("Sugi") + kFamilies[face / kStylesPerFamily] + kStyles[face % kStylesPerFamily];
}

}  // namespace sugi::text
