// Arranges vertical blocks, which span one row or several, within a width: near the blocks that they are
// connected to, and as straight as the rows allow. Crossing reduction would not do here, since it knows no
// widths: in full rows it sends a bundle from side to side. This is closer to placing standard cells.
#pragma once

#include "base/cancellation.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout {

struct Block {
  int top = 0;
  int bottom = 0;
  double width = 0;      // with the space beside it
  double stiffness = 0;  // what it costs to bend it by a point, against 1 for a block that is off its target
  bool column = false;   // it is a mere line
  std::vector<double> xs;  // the answer: its middle in each of its rows

  [[nodiscard]] double xNear(int row) const { return xs[std::clamp(row, top, bottom) - top]; }
};

struct Net {
  int a = 0;
  int b = 0;
  double weight = 1;
};

// Blocks that are connected alike keep their order. Rows that are fuller than `frame` widen it.
void arrangeBlocks(std::vector<Block>& blocks, const std::vector<Net>& nets, double frame,
                   Cancellation& cancellation);

}  // namespace sugi::layout
