// Glyphs as pixels. Each is drawn once for a picture and then stamped.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "render/raster/coverage.hpp"
#include "scene/scene.hpp"
#include "text/drawn_glyphs.hpp"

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

  // `font` is any number that stands for the scale.
  const Stamp& find(const text::DrawnGlyph& glyph, int font, GlyphScale scale, int phase);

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

  struct Key {
    std::uint64_t shape;  // with the phase
    int font;

    friend bool operator==(Key, Key) = default;
  };
  struct Hash {
    std::size_t operator()(Key key) const noexcept {
      return key.shape + (static_cast<std::size_t>(key.font) << 12U);
    }
  };

  const Zones& zonesOf(const text::DrawnGlyph& glyph);
  void fitToRows(text::Outline& outline, const text::DrawnGlyph& glyph, double pixelsPerEm);
  Stamp draw(const text::DrawnGlyph& glyph, GlyphScale scale, int phase);

  const text::FontSet& fonts_;
  std::unordered_map<Key, Stamp, Hash> stamps_;
  std::unordered_map<std::uint64_t, Zones> zones_;  // by style
  std::vector<Span> spans_;
  std::vector<Point> polygon_;
  Coverage coverage_;
};

}  // namespace sugi::render
