// Arranges upright bars, which span one row or several, within a width: near the bars that they are tied to,
// and as straight as the rows allow. Crossing reduction would not do here, since it knows no widths: in full
// rows it sends a trunk from side to side. This is closer to placing standard cells, row by row.
#pragma once

#include <vector>

#include "layout/support/buckets.hpp"

namespace sugi::layout::fit {

struct Bar {
  int top = 0;
  int bottom = 0;
  double width = 0;        // with the space beside it
  double stiffness = 0;    // what it costs to bend it by a point, against 1 for a bar that is off its target
  bool lane = false;       // it is a mere line
  std::vector<double> xs;  // the answer: its middle in each of its rows

  [[nodiscard]] double xNear(int row) const;
};

struct Tie {
  int a = 0;
  int b = 0;
  double weight = 1;
};

// Bars that are tied alike keep their order. Rows that are fuller than `frame` widen it.
void arrangeBars(std::vector<Bar>& bars, const std::vector<Tie>& ties, double frame);

}  // namespace sugi::layout::fit
