// The kernel of crossing reduction. A field holds, for each gap of a layer, the least weight that a new edge
// must cross to get there; gap j lies before position j. Going from gap i of one layer to gap j of the next
// crosses the segments for which "near < i" and "far < j" differ. That is a Monge matrix, so a field is
// carried to the next layer in about linear time.
#pragma once

#include <span>
#include <vector>

namespace sugi::layout::order {

// The piece of a link between two layers, seen from the far one.
struct Segment {
  int near = 0;
  int far = 0;
  int weight = 0;
  int link = 0;
};

// Segments are sorted by `far`, and each far position has one, if only of weight 0.
using Segments = std::span<const Segment>;

// The field one layer on from a single point. Segments whose near end is below `firstNotLeft` pass left of
// it, those from `firstRight` on pass right of it, and those between start at the point itself.
void fieldFromPoint(Segments segments, std::span<const int> nearWeights, int firstNotLeft, int firstRight,
                    int* field);

class FieldCarrier {
 public:
  // `nearWeights` sums the segments at each near position. `origins`, if given, gets the near gap from which
  // each far gap is best reached: the rightmost on a tie, so that paths from one point never cross.
  void carry(const int* nearField, std::span<const int> nearWeights, Segments segments, int* field,
             int* origins);

 private:
  template <bool kTraced>
  void pass(Segments segments, int value, int lowest, int* field, int* origins);

  std::vector<int> tokens_;
  int nearCount_ = 0;
};

}  // namespace sugi::layout::order
