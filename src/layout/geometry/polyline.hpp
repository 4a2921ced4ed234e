// Routes as chains of straight segments, which are easier to measure than cubics.
#pragma once

#include <array>
#include <vector>

#include "layout/result.hpp"

namespace sugi::layout {

// Replaces `line` by the edge's route from tip to tip, straying from it by about `tolerance` at most.
void flattenRoute(const Result& result, const RoutedEdge& edge, double tolerance, std::vector<Point>& line);

// A polyline, to be walked by length from its first point.
class Walk {
 public:
  struct Pose {
    Point at;
    Point heading;
  };

  explicit Walk(std::vector<Point> points);

  [[nodiscard]] double total() const { return reached_.back(); }
  [[nodiscard]] Pose after(double walked) const;

 private:
  std::vector<Point> points_;
  std::vector<double> reached_;
};

// Whether the segment from a to b has a point in the box (Liang, Barsky 1984).
bool segmentMeets(Point a, Point b, const Box& box);

constexpr std::array<Point, 4> cornersOf(const Box& box) {
  return {{{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}}};
}

// Zero inside it.
inline double distanceTo(const Box& box, Point p) {
  return length(
      {std::max({box.left - p.x, 0.0, p.x - box.right}), std::max({box.top - p.y, 0.0, p.y - box.bottom})});
}

}  // namespace sugi::layout
