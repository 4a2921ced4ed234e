// Paints a picture a few rows at a time, so that memory does not grow with its height and stays in the cache.
#pragma once

#include <functional>
#include <span>

#include "render/raster/display_list.hpp"

namespace sugi::render {

// Holds the pixels of one band. Coordinates are those of the whole picture, and lie within the band.
class Canvas {
 public:
  virtual ~Canvas() = default;

  // Fills the band with the background.
  virtual void beginBand(int top, int bottom) = 0;

  // The spans are moved by x and y.
  virtual void paint(std::span<const Span> spans, int x, int y, int ink) = 0;

  // What a pixel costs where a flat ink is blended with it.
  [[nodiscard]] virtual int stepsPerBlend() const = 0;

  // These may reach beyond the band.
  virtual void paint(std::span<const Hairline> pieces, int ink) = 0;
};

// A multiple of 8, as JPEG's blocks need.
int bandHeight(const DisplayList& list);

// Calls `bandDone` after each band, from the top. Stops and returns false if it does.
bool paintBands(const DisplayList& list, Canvas& canvas, PaintBudget& budget,
                const std::function<bool()>& bandDone);

}  // namespace sugi::render
