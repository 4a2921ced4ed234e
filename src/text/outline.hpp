// The shape of a glyph, in lines and quadratic curves as TrueType has them.
#pragma once

#include <cstdint>
#include <vector>

#include "base/geometry.hpp"

namespace sugi::text {

constexpr int kOutlineUnitsPerEm = 2048;

// y grows upwards from the baseline.
struct OutlineStep {
  enum class Kind : std::uint8_t { Move, Line, Quadratic };

  Kind kind = Kind::Move;
  int x = 0;
  int y = 0;
  int handleX = 0;
  int handleY = 0;
};

// Each contour ends where it began.
struct Outline {
  std::vector<OutlineStep> steps;
  int advance = 0;  // without kerning
};

// Rounded, and near enough that differences fit 16 bits in an embedded font.
int wholeUnits(double units);

// Appends quadratic curves that stay within about a unit of the cubic one.
void appendCubic(Point from, Point first, Point second, Point to, Outline& outline);

// For a style that the family has no file for. Both keep the advance.
void embolden(Outline& outline);
void slant(Outline& outline);

void scaleWidth(Outline& outline, double factor);

// Stands for a character that no font has. The advance is in ems.
Outline hollowBox(double advance);

}  // namespace sugi::text
