// The kernel of crossing reduction. A cost vector holds, for each gap of a layer, the least weight that a new
// edge must cross to get there; gap j lies before position j. Going from gap i of one layer to gap j of the
// next crosses the segments for which "near end < i" and "far end < j" differ. That is a Monge matrix, so a
// cost vector is propagated to the next layer in about linear time.
//
// A cost vector is computed within a window only, and only up to a constant. Its array is indexed by gap.
#pragma once

#include <cstdint>
#include <span>
#include <vector>
#include "layout/order/cost_vector_lanes.hpp"

namespace sugi::layout::order {

// The gaps from `first` to `last`, both included.
struct Window {
  int first = 0;
  int last = 0;

  [[nodiscard]] int size() const { return last - first + 1; }
};

// The segment of a link between two layers, seen from the far one.
struct Segment {
  int near = 0;  // an id
  std::int16_t weight = 0;
  std::int16_t last = 0;  // 1 for the last segment of its far position
};

// The segments that end within a window of the far layer.
struct Strip {
  Window window;
  std::span<const Segment> segments;  // by far position; each position has one, if only of weight 0
  const int* positions;               // of each id
};

// Of the segments whose near end lies before a gap.
int weightBefore(const Strip& strip, int nearGap);

class CostPropagator {
 public:
  // The cost vector one layer on from a single point; its first value is 0. Segments whose near end is below
  // `firstNotLeft` pass left of the point, those from `firstRight` on right of it, and the rest start at it.
  void start(const Strip& strip, int firstNotLeft, int firstRight, int* linkCosts);

  // `back` has the segments between the same layers, seen from the window of `nearCosts`. The result lacks
  // the weight that is crossed between the first gaps of the two windows. `origins` gets, for each gap of the
  // far window in turn, the near gap from which it is best reached: the rightmost on a tie, so that paths
  // with a common end never cross.
  void propagate(const Strip& back, const int* nearCosts, const Strip& ahead, int* linkCosts, int* origins);

  // The same two, never with vector instructions.
  static void startScalar(const Strip& strip, int firstNotLeft, int firstRight, int* linkCosts);
  void propagateScalar(const Strip& back, const int* nearCosts, const Strip& ahead, int* linkCosts,
                       int* origins);

 private:
  int dealTokens(const Strip& back, const int* nearCosts, int firstFarGap);

  std::vector<int> tokens_;
  LanePropagator lanes_;
};

}  // namespace sugi::layout::order
