// The kernel of crossing reduction. A field holds, for each gap of a layer, the least weight that a new edge
// must cross to get there; gap j lies before position j. Going from gap i of one layer to gap j of the next
// crosses the segments for which "near end < i" and "far end < j" differ. That is a Monge matrix, so a field
// is carried to the next layer in about linear time.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sugi::layout::order {

// The piece of a link between two layers, seen from the far one.
struct Segment {
  int near = 0;  // a station
  std::int16_t weight = 0;
  std::int16_t last = 0;  // 1 for the last segment of its far position
};

// What lies between a near layer and a far one.
struct Strip {
  std::span<const Segment> segments;  // by far position; each position has one, if only of weight 0
  std::span<const int> nearWeights;   // of the segments at each near position
  const int* positions;               // of each station
};

// The field one layer on from a single point. Segments whose near end is below `firstNotLeft` pass left of
// it, those from `firstRight` on pass right of it, and those between start at the point itself.
void fieldFromPoint(const Strip& strip, int firstNotLeft, int firstRight, int* field);

class FieldCarrier {
 public:
  // `origins` gets the near gap from which each far gap is best reached: the rightmost on a tie, so that
  // paths with a common end never cross.
  void carry(const Strip& strip, const int* nearField, int* field, int* origins);

 private:
  std::vector<int> tokens_;
};

}  // namespace sugi::layout::order
