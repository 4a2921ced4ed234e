// Exact-area anti-aliasing by signed accumulation, as in libart and FreeType. Only the cells that an edge
// crosses are visited; what lies between them becomes one span.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/geometry.hpp"

namespace sugi::render {

constexpr int kFullCover = 256;
constexpr double kFlatness = 0.1;  // pixels that a chord may stray from its curve

// Pixels of one row that are equally covered.
struct Span {
  int x = 0;
  int y = 0;
  int length = 0;
  int cover = 0;
};

// The right and bottom are excluded.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

// std::floor is a call on many targets. The value must fit an int.
constexpr int floorOf(double value) {
  const int whole = static_cast<int>(value);
  return whole - (value < whole ? 1 : 0);
}
constexpr int ceilingOf(double value) { return -floorOf(-value); }
constexpr int roundOf(double value) { return floorOf(value + 0.5); }

// The pixels of `within` that the box touches.
PixelBox pixelsOf(const Box& box, const PixelBox& within);

class Coverage {
 public:
  // Starts a shape, of which only the part in the window is wanted.
  void begin(const PixelBox& window);

  // The edges must form closed contours, which are filled by the non-zero rule.
  void addEdge(Point from, Point to);
  void addPolygon(std::span<const Point> corners);

  // Ends the shape. The spans are in order of rows and last until the next call.
  std::span<const Span> sweep();

  // The cells that edges have crossed since the last call.
  std::int64_t takeCellsCrossed() { return std::exchange(cellsCrossed_, 0); }

 private:
  void addToRow(int row, double fromX, double toX, int height);
  void addToCell(int row, int column, int height, double across);

  PixelBox window_;
  int columns_ = 0;
  int wordsPerRow_ = 0;
  std::int64_t cellsCrossed_ = 0;
  std::vector<std::int32_t> changes_;   // of the cover, from one pixel to the next; zero between shapes
  std::vector<std::uint64_t> touched_;  // a bit for each change
  std::vector<Span> spans_;
};

}  // namespace sugi::render
