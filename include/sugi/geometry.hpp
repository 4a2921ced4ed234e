/// @file
/// Points, sizes and boxes. Lengths are in points (1/72 inch); x grows to the right and y downwards.
#pragma once

namespace sugi {

/// A position, or the step between two.
struct Point {
  double x = 0;
  double y = 0;
};

/// The extent of something upright.
struct Size {
  double width = 0;
  double height = 0;
};

/// An upright rectangle.
struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};

}  // namespace sugi
