#include "render/raster/glyph_cache.hpp"

#include <array>

#include "base/bezier.hpp"
#include "base/bounds.hpp"

namespace sugi::render {
namespace {

// Pixels per em between which letters are fitted to the rows. Smaller ones would be distorted.
constexpr double kSmallestFitted = 8;
constexpr double kLargestFitted = 40;
constexpr char32_t kEndOfAlphabets = 0x530;  // Latin, Greek and Cyrillic
constexpr PixelBox kAnyGlyph{-4096, -4096, 4096, 4096};

bool standsOnZones(const text::DrawnGlyph& glyph) {
  const bool isLigature = glyph.character >= 0xfb00 && glyph.character <= 0xfb04;
  return glyph.face != text::Glyph::kMissing && glyph.ligature == 0 &&
         (glyph.character < kEndOfAlphabets || isLigature);
}

}  // namespace

void appendGlyphPolygon(const text::Outline& outline, GlyphScale scale, Point origin,
                        std::vector<Point>& points) {
  const double factor = scale.pixelsPerEm / text::kOutlineUnitsPerEm;
  const auto place = [&](double x, double y) {
    return origin + (scale.rotated ? Point{-y, -x} : Point{x, -y}) * factor;
  };
  const std::size_t first = points.size();
  const auto returnToFirst = [&] {
    if (points.size() > first) points.push_back(Point(points[first]));
  };
  for (const text::OutlineStep& step : outline.steps) {
    const Point to = place(step.x, step.y);
    if (step.kind == text::OutlineStep::Kind::Move) returnToFirst();
    if (step.kind != text::OutlineStep::Kind::Quadratic) {
      points.push_back(to);
      continue;
    }
    const Point from = points.back();
    const Point handle = place(step.handleX, step.handleY);
    flatten({from, between(from, handle, 2.0 / 3), between(to, handle, 2.0 / 3), to}, kFlatness, points);
  }
}

const Stamp& GlyphCache::find(const text::DrawnGlyph& glyph, int font, GlyphScale scale, int phase) {
  const auto [entry, isNew] = stamps_.try_emplace({glyph.shape() * kGlyphPhases + phase, font});
  if (isNew) entry->second = draw(glyph, scale, phase);
  return entry->second;
}

const GlyphCache::Zones& GlyphCache::zonesOf(const text::DrawnGlyph& glyph) {
  const auto [entry, isNew] = zones_.try_emplace(glyph.style());
  if (!isNew) return entry->second;
  const auto reach = [&](char32_t letter, int upwards) {
    text::DrawnGlyph sample = glyph;
    sample.character = letter;
    int farthest = 0;
    for (const text::OutlineStep& step : text::outlineOf(sample, fonts_).steps) {
      farthest = std::max(farthest, step.y * upwards);
    }
    return farthest * upwards;
  };
  const int descender = reach(U'p', -1);
  return entry->second = {{descender, descender},
                          {0, reach(U'o', -1)},
                          {reach(U'x', 1), reach(U'o', 1)},
                          {reach(U'H', 1), reach(U'l', 1)}};
}

// Stretches the outline between the zones so that each falls on the boundary of a row. Horizontal strokes
// then come out sharp, as with a light autohinter.
void GlyphCache::fitToRows(text::Outline& outline, const text::DrawnGlyph& glyph, double pixelsPerEm) {
  const Zones& zones = zonesOf(glyph);
  const double unitsPerPixel = text::kOutlineUnitsPerEm / pixelsPerEm;
  std::array<Point, 8> knots;  // from x to y
  std::size_t count = 0;
  for (const Zone zone : {zones.descender, zones.baseline, zones.lowerCase, zones.upperCase}) {
    const double row = roundOf((zone.flat + zone.round) / 2.0 / unitsPerPixel) * unitsPerPixel;
    const double low = std::min(zone.flat, zone.round);
    if (count > 0 && (low <= knots[count - 1].x || row <= knots[count - 1].y)) return;  // an unusual face
    knots[count++] = {low, row};
    knots[count++] = {static_cast<double>(std::max(zone.flat, zone.round)), row};
  }
  const auto fitted = [&](int y) {
    if (y <= knots.front().x) return roundOf(y - knots.front().x + knots.front().y);
    for (std::size_t k = 1; k < knots.size(); ++k) {
      if (y > knots[k].x) continue;
      return roundOf(between(knots[k - 1], knots[k], (y - knots[k - 1].x) / (knots[k].x - knots[k - 1].x)).y);
    }
    return roundOf(y - knots.back().x + knots.back().y);
  };
  for (text::OutlineStep& step : outline.steps) {
    step.y = fitted(step.y);
    step.handleY = fitted(step.handleY);
  }
}

Stamp GlyphCache::draw(const text::DrawnGlyph& glyph, GlyphScale scale, int phase) {
  text::Outline outline = text::outlineOf(glyph, fonts_);
  if (outline.steps.empty()) return {};
  if (standsOnZones(glyph) && scale.pixelsPerEm >= kSmallestFitted && scale.pixelsPerEm <= kLargestFitted) {
    fitToRows(outline, glyph, scale.pixelsPerEm);
  }
  const double shift = static_cast<double>(phase) / kGlyphPhases;
  polygon_.clear();
  appendGlyphPolygon(outline, scale, scale.rotated ? Point{0, -shift} : Point{shift, 0}, polygon_);

  const PixelBox bounds = pixelsOf(spanned(polygon_), kAnyGlyph);
  coverage_.begin(bounds);
  coverage_.addPolygon(polygon_);
  const std::span<const Span> spans = coverage_.sweep();
  const scene::Range range{static_cast<int>(spans_.size()), static_cast<int>(spans.size())};
  spans_.insert(spans_.end(), spans.begin(), spans.end());
  return {range, bounds};
}

}  // namespace sugi::render
