// The shortest line down through a series of gates (the funnel method; Lee, Preparata 1984).
#pragma once

#include <span>
#include <vector>

#include "base/geometry.hpp"

namespace sugi::layout::route {

// At its y, the line may not be left of a left post, nor right of a right post.
struct Gate {
  Point at;
  Point corner;  // what a rounded bend there must still go round
  bool leftPost = false;
  bool rightPost = false;

  static Gate pin(Point at) { return {at, {kFar, at.y}, true, true}; }
};

// Gates come nearly sorted.
void sortGates(std::span<Gate> gates);

// Appends the bends between `from` and `to`. Gates that are not between their heights are ignored.
void pullString(Point from, std::span<const Gate> gates, Point to, std::vector<Point>& bends);

}  // namespace sugi::layout::route
