// Sets legends and notes round a drawing.
#pragma once

#include "layout/problem.hpp"

namespace sugi::layout {

struct DockedBox {
  Compass dock = Compass::Any;  // Any: the drawing itself
  Size size;
  Point corner;  // the answer: its top left
};

// What the boxes at the left and right sides take of a width.
double widthOfSideDocks(std::span<const DockedBox> boxes);

// The corners go above and below the drawing, or beside it, whichever gives the smaller picture within the
// limit, which may be 0. Boxes at one dock keep their order. Answers the size of the picture.
Size arrangeDocks(std::span<DockedBox> boxes, double widthLimit);

}  // namespace sugi::layout
