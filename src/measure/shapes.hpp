// The shapes of nodes: their names, and the outline that each needs round a label.
#pragma once

#include "measure/measured_graph.hpp"

namespace sugi::measure {

struct Shape {
  static constexpr unsigned kRegular = 1;  // as wide as high
  static constexpr unsigned kDiagonals = 2;
  static constexpr unsigned kRounded = 4;
  static constexpr unsigned kBare = 8;      // no margin and no least size
  static constexpr unsigned kCustom = 16;   // takes sides, skew and distortion from its attributes
  static constexpr unsigned kStandIn = 32;  // a box in place of a sign of synthetic biology

  std::string_view name;
  Form form = Form::Box;
  unsigned traits = 0;
  int peripheries = 1;
  int sides = 4;
  double orientation = 0;  // in degrees, anticlockwise
  double distortion = 0;   // positive: wider at the top
  double skew = 0;         // positive: the top leans right
};

constexpr int kSmoothSides = 120;  // a polygon that passes for a curve

// Null if the name is unknown.
const Shape* findShape(std::string_view name);

struct Demand {
  Size content;  // the label with its margin, or the image
  Size least;
  bool fixed = false;   // `least` is also the most
  bool centred = true;  // the label is in the middle
};

struct Fitted {
  Figure figure;
  Size outer;  // of the outermost periphery
  Size room;   // that the content may use without leaving the outline
};

// Appends a polygon's corners.
Fitted fitShape(const Shape& shape, const Demand& demand, std::vector<Point>& corners);

// The least size with which the outermost periphery gets the size `outer`, if the content allows.
Size leastForOuter(const Shape& shape, Demand demand, Size outer);

// How wide the content of a shape of this width may be.
double contentWidthOf(const Shape& shape, double width);

}  // namespace sugi::measure
