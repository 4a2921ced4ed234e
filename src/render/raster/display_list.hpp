// A scene in pixels, ready to be painted band by band.
#pragma once

#include <vector>

#include "render/bitmap.hpp"
#include "render/frame.hpp"
#include "render/raster/glyph_cache.hpp"
#include "render/raster/hairline.hpp"
#include "render/raster/pixel.hpp"
#include "render/raster/stroke.hpp"

namespace sugi::render {

// What a shape is painted with: one colour, a gradient, or an image.
struct Ink {
  Pixel colour = kClearPixel;  // of a gradient: its first
  Pixel secondColour = kClearPixel;
  bool isGradient = false;
  scene::Gradient gradient;  // in pixels
  const Bitmap* bitmap = nullptr;
  Box bitmapBox;
  bool rotated = false;

  // Of the box, in the directions of the bitmap's rows and columns.
  [[nodiscard]] Size shownSize() const {
    return rotated != bitmap->orientation.transposed ? Size{height(bitmapBox), width(bitmapBox)}
                                                     : Size{width(bitmapBox), height(bitmapBox)};
  }

  [[nodiscard]] bool isFlat() const { return !isGradient && bitmap == nullptr; }
};

struct PlacedStamp {
  const Stamp* stamp = nullptr;
  int x = 0;
  int y = 0;
};

struct Item {
  enum class Kind : std::uint8_t { Fill, Stroke, GrownTriangle, Hairlines, Stamps };

  Kind kind = Kind::Fill;
  bool closed = false;
  int ink = 0;
  scene::Range parts;  // points, hairlines or stamps
  PixelBox bounds;
  Pen pen;
};

struct DisplayList {
  // Warns if the picture is scaled down to the pixel limit.
  DisplayList(const scene::Scene& scene, const Context& context, PaintBudget& budget);

  // For formats that cannot hold every size. Scaling further would break the image map.
  void requireSides(int longest, std::string_view format) const;

  int columns = 0;
  int rows = 0;
  Pixel background = kClearPixel;
  std::vector<Item> items;  // in drawing order
  std::vector<Ink> inks;    // first those of the scene's paints
  std::vector<Point> points;
  Hairlines hairlines;
  std::vector<PlacedStamp> stamps;
  GlyphCache glyphs;
  Bitmaps bitmaps;
};

}  // namespace sugi::render
