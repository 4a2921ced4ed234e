// The empty bands that run right across the drawing: they hold no node, no title and no border of a cluster.
#pragma once

#include "layout/geometry/obstacles.hpp"

namespace sugi::layout::ortho {

class Bands {
 public:
  explicit Bands(Obstacles& obstacles);

  // In rising order.
  [[nodiscard]] std::span<const Interval> along(Axis axis) const { return bands_[axis]; }

  // The widest of the first few that meet a range, or kNone.
  [[nodiscard]] int widestIn(Axis axis, Interval range) const;

  // A quick proof that a box meets no solid. The index is slow to show that of a very long one.
  [[nodiscard]] bool hold(const Box& box) const;

 private:
  std::array<std::vector<Interval>, 2> bands_;
};

}  // namespace sugi::layout::ortho
