// Where the stored pixels of an image land in the drawing.
#pragma once

#include "base/geometry.hpp"
#include "base/image_info.hpp"

namespace sugi::render {

struct ImagePlacement {
  ImagePlacement(const Box& box, ImageOrientation orientation) {
    const auto at = [&](Point stored) {
      const Point shown = orientation.shownAt(stored);
      return Point{box.left + shown.x * width(box), box.top + shown.y * height(box)};
    };
    origin = at({0, 0});
    row = at({1, 0}) - origin;
    column = at({0, 1}) - origin;
  }

  Point origin;  // the corner with the first pixel
  Point row;     // from there to the end of the first row
  Point column;  // and to that of the first column
};

}  // namespace sugi::render
