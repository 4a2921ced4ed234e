// What wires must keep off, and the empty bands that run right across the drawing.
#pragma once

#include <span>

#include "layout/ortho/wiring.hpp"

namespace sugi::layout::ortho {

class Obstacles {
 public:
  enum Solid { kNode, kText };  // the ids of solids

  explicit Obstacles(const Wiring& wiring);

  // The stretches of an axis, in rising order, that hold no solid and no border of a cluster.
  [[nodiscard]] std::span<const Interval> bands(Axis axis) const { return bands_[axis]; }

  // The widest of the first few bands that meet a range, or kNone.
  [[nodiscard]] int widestBandIn(Axis axis, Interval range) const;

  // A quick proof that a box meets no solid. The index is slow to show that of a very long one.
  [[nodiscard]] bool liesInBand(const Box& box) const;

  // Whether a segment of an edge keeps off all solids and foreign clusters.
  bool isClear(int e, const Box& segment);

  BoxIndex solids;
  BoxIndex borders;  // the four sides of every cluster, with its number

 private:
  const Wiring& wiring_;
  std::array<std::vector<Interval>, 2> bands_;
};

}  // namespace sugi::layout::ortho
