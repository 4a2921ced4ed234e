#include "layout/order/field.hpp"

#include <algorithm>

#include "layout/support/buckets.hpp"

namespace sugi::layout::order {
namespace {

// Takes tokens from the highest positions at or below `from` that have any; returns how many were missing.
// A position without tokens holds minus the number of further ones that a search may skip.
int takeTokens(int* tokens, int from, int wanted, int lowest) {
  int at = from;
  while (at >= lowest) {
    const int held = tokens[at];
    if (held >= wanted) {
      tokens[at] = held - wanted;
      wanted = 0;
      break;
    }
    wanted -= std::max(held, 0);
    tokens[at] = std::min(held, 0);
    at += std::min(held, 0) - 1;
  }
  if (at < from) tokens[from] = at + 1 - from;
  return wanted;
}

}  // namespace

void fieldFromPoint(Segments segments, std::span<const int> nearWeights, int firstNotLeft, int firstRight,
                    int* field) {
  int value = 0;
  for (int position = 0; position < firstNotLeft; ++position) value += nearWeights[position];
  field[0] = value;
  for (const Segment& segment : segments) {
    const int side =
        static_cast<int>(segment.near >= firstRight) - static_cast<int>(segment.near < firstNotLeft);
    value += side * segment.weight;
    field[segment.far + 1] = value;
  }
}

// The costs of reaching far gap 0 from each near gap are kept as the differences of their suffix minima,
// called tokens. Passing a segment adds its weight to all costs and takes twice that off those right of its
// near end, which uses up tokens; the minimum falls by what is missing.
void FieldCarrier::carry(const int* nearField, std::span<const int> nearWeights, Segments segments,
                         int* field, int* origins) {
  nearCount_ = sizeOf(nearWeights);
  if (sizeOf(tokens_) <= nearCount_) tokens_.resize(nearCount_ + 1);
  int* const tokens = tokens_.data();
  int weightRight = 0;
  int least = nearField[nearCount_];
  int lowest = nearCount_;
  for (int at = nearCount_ - 1; at >= 0; --at) {
    weightRight += nearWeights[at];
    const int lower = std::min(least, nearField[at] - weightRight);
    tokens[at] = least - lower;
    lowest = lower < least ? at : lowest;
    least = lower;
  }
  tokens[nearCount_] = 1;  // ends the search for the lowest token
  if (origins != nullptr) {
    pass<true>(segments, least + weightRight, lowest, field, origins);
  } else {
    pass<false>(segments, least + weightRight, lowest, field, origins);
  }
}

template <bool kTraced>
void FieldCarrier::pass(Segments segments, int value, int lowest, int* field, int* origins) {
  int* const tokens = tokens_.data();
  field[0] = value;
  if constexpr (kTraced) origins[0] = lowest;
  for (const Segment segment : segments) {
    const int wanted = 2 * segment.weight;
    if (segment.near < lowest) {
      value -= segment.weight;
    } else if (tokens[segment.near] >= wanted) {
      tokens[segment.near] -= wanted;
      value += segment.weight;
    } else if (wanted > 0) {
      const int missing = takeTokens(tokens, segment.near, wanted, lowest);
      value += segment.weight - missing;
      if (missing > 0) lowest = segment.near + 1;
    }
    field[segment.far + 1] = value;
    if constexpr (kTraced) {
      while (tokens[lowest] <= 0) ++lowest;
      origins[segment.far + 1] = lowest;
    }
  }
}

}  // namespace sugi::layout::order
