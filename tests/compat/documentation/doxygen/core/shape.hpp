/// @file
/// What all shapes share.
#pragma once

#include <vector>

#include "point.hpp"

/// Anything with an area.
///
/// @dot
/// digraph life {
///   rankdir=LR
///   node [shape=box, fontname=Helvetica, fontsize=10]
///   made [URL="\ref Circle"]
///   made -> measured [label="area & size"]
/// }
/// @enddot
class Shape {
 public:
  virtual ~Shape() = default;

  /// In square points.
  [[nodiscard]] virtual double area() const = 0;

  /// Orders shapes by area.
  bool operator<(const Shape& other) const { return area() < other.area(); }

  Point centre;                ///< Its middle.
  std::vector<Shape*> pieces;  ///< What it is made of.
};
