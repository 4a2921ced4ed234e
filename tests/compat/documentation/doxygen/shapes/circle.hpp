/// @file
/// Round shapes.
#pragma once

#include "../core/shape.hpp"

/// A number times itself.
inline double squared(double value) { return value * value; }

/// The area within a radius.
inline double discArea(double radius) { return 3.14159 * squared(radius); }

/// A disc.
class Circle : public Shape {
 public:
  [[nodiscard]] double area() const override { return discArea(radius); }

  double radius = 1;  ///< Of its rim.
};

/// A disc with a hole.
class Ring : public Circle {
 public:
  [[nodiscard]] double area() const override { return discArea(radius) - hole.area(); }

  Circle hole;  ///< What is left out.
};
