/// @file
/// A position.
#pragma once

/// A position in the plane.
struct Point {
  double x = 0;  ///< To the right.
  double y = 0;  ///< Downwards.
};
