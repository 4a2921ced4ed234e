// Ways to pack rectangles. Each gives the top left corner of every rectangle; they touch, but never overlap.
#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace sugi::layout {

struct Packed {
  Size size;
  std::vector<Point> corners;
};

// In the given order, like words on a page. A rectangle that is wider than the limit has a row to itself.
Packed packInRows(std::span<const Size> sizes, double widthLimit);

// Tallest first, each as high up as it fits (the skyline heuristic; Burke, Kendall, Whitwell 2004).
Packed packTightly(std::span<const Size> sizes, double widthLimit);

// In the given order, each in the middle of its cell. `run` cells make a row, or a column if columnMajor.
Packed packInGrid(std::span<const Size> sizes, int run, bool columnMajor);

}  // namespace sugi::layout
