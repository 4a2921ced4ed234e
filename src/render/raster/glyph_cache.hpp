// Glyphs as pixels. Each is drawn once for a picture and then stamped.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "render/raster/coverage.hpp"
#include "scene/scene.hpp"
#include "text/truetype.hpp"

namespace sugi::render {

constexpr int kGlyphPhases = 4;  // positions within a pixel, along the line

// How a font's outlines become pixels.
struct GlyphScale {
  double pixelsPerEm = 0;
  bool rotated = false;  // by a quarter turn anticlockwise
};

// Appends the outline as one polygon; the bridges between its contours cancel out.
void appendGlyphPolygon(const text::Outline& outline, GlyphScale scale, Point origin,
                        std::vector<Point>& points);

struct Stamp {
  scene::Range spans;  // about the glyph's origin
  PixelBox bounds;
};

class GlyphCache {
 public:
  explicit GlyphCache(const text::FontSet& fonts) : fonts_(fonts) {}

  // `font` is any number that stands for the scale and for the face that the glyph was looked up in.
  const Stamp& find(const text::Glyph& glyph, int font, GlyphScale scale, int phase);

  [[nodiscard]] std::span<const Span> spansOf(const Stamp& stamp) const {
    return {spans_.data() + stamp.spans.first, static_cast<std::size_t>(stamp.spans.count)};
  }

  [[nodiscard]] std::size_t spanCount() const { return spans_.size(); }

 private:
  // Heights in outline units that many letters share, each with the overshoot of round letters.
  struct Zone {
    int flat = 0;
    int round = 0;
  };
  struct Zones {
    Zone descender, baseline, lowerCase, upperCase;
  };

  const Zones& zonesOf(text::FaceId face);
  void fitToRows(text::Outline& outline, text::FaceId face, double pixelsPerEm);
  Stamp draw(const text::Glyph& glyph, GlyphScale scale, int phase);

  const text::FontSet& fonts_;
  std::unordered_map<std::uint64_t, Stamp> stamps_;
  std::unordered_map<text::FaceId, Zones> zones_;
  std::vector<Span> spans_;
  std::vector<Point> polygon_;
  Coverage coverage_;
};

}  // namespace sugi::render
