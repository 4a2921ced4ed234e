#include "layout/order/field.hpp"

#include <algorithm>

#include "layout/support/buckets.hpp"

namespace sugi::layout::order {

void fieldFromPoint(const Strip& strip, int firstNotLeft, int firstRight, int* field) {
  int value = 0;
  for (int position = 0; position < firstNotLeft; ++position) value += strip.nearWeights[position];
  *field++ = value;
  const int* const positions = strip.positions;
  for (const Segment segment : strip.segments) {
    const int near = positions[segment.near];
    value += (static_cast<int>(near >= firstRight) - static_cast<int>(near < firstNotLeft)) * segment.weight;
    *field = value;
    field += segment.last;
  }
}

// The costs of reaching far gap 0 from each near gap are kept as the differences of their suffix minima,
// called tokens. Passing a segment adds its weight to all costs and takes twice that off those right of its
// near end, which uses up the nearest tokens at or left of that end; the minimum falls by what is missing.
void FieldCarrier::carry(const Strip& strip, const int* nearField, int* field, int* origins) {
  const int count = sizeOf(strip.nearWeights);
  if (sizeOf(tokens_) <= count) tokens_.resize(count + 1);
  int* const tokens = tokens_.data();
  int weightRight = 0;
  int value = nearField[count];
  int lowest = count;  // the first position with a token
  for (int at = count - 1; at >= 0; --at) {
    weightRight += strip.nearWeights[at];
    const int lower = std::min(value, nearField[at] - weightRight);
    tokens[at] = value - lower;
    lowest = lower < value ? at : lowest;
    value = lower;
  }
  tokens[count] = 1;  // ends every search for the lowest
  field[0] = value += weightRight;
  origins[0] = lowest;

  const int* const positions = strip.positions;
  std::size_t gap = 1;
  for (const Segment segment : strip.segments) {
    const int near = positions[segment.near];
    if (near < lowest) {
      value -= segment.weight;
    } else {
      // A position without tokens holds minus the number of further ones that a search may skip.
      int wanted = 2 * segment.weight;
      int at = near;
      for (; tokens[at] < wanted && at > lowest;) {
        const int held = tokens[at];
        wanted -= std::max(held, 0);
        tokens[at] = std::min(held, 0);
        at = std::max(at + std::min(held, 0) - 1, lowest);
      }
      const int left = tokens[at] - wanted;
      tokens[near] = at + 1 - near;
      tokens[at] = std::max(left, 0);
      value += segment.weight + std::min(left, 0);
      if (left <= 0 && at == lowest) {
        for (lowest = near + 1; tokens[lowest] <= 0;) ++lowest;
      }
    }
    field[gap] = value;
    origins[gap] = lowest;
    gap += segment.last;
  }
}

}  // namespace sugi::layout::order
