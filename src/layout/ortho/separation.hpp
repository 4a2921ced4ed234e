// Spreads things along one axis without changing the order of any two that lie abreast.
#pragma once

#include <span>
#include <vector>

#include "layout/ortho/axes.hpp"

namespace sugi::layout::ortho {

struct Mover {
  double at;
  double target;
  Interval limits;   // never passed; they hold `at`
  Interval comfort;  // passed only for want of room
};

// The shape of a mover, or a part of it.
struct Bar {
  int mover;
  Interval span;       // along the other axis
  Interval thickness;  // relative to the mover's place
  double gap;          // wanted from others; the smaller of two counts
  int plane = 0;       // 0 or 1; bars in different planes ignore each other
};

class Separation {
 public:
  // Bars come in the order of their movers.
  Separation(std::vector<Mover> movers, std::span<const Bar> bars);

  // Each mover as near its target as the gaps allow. Where room is short, gaps shrink in proportion.
  [[nodiscard]] std::vector<double> solve() const;

  // How much more room each mover needs, counting only the movers of its own group before it.
  [[nodiscard]] std::vector<double> shortages(std::span<const int> groups) const;

 private:
  struct Link {
    int low;  // a mover
    int high;
    double least;  // distance
    double wanted;
  };

  [[nodiscard]] std::vector<double> sweep(bool upwards) const;

  std::vector<Mover> movers_;
  std::vector<int> order_;
  std::vector<Link> links_;  // in the order of their high movers
};

}  // namespace sugi::layout::ortho
