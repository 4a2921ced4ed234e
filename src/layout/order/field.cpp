#include "layout/order/field.hpp"

#include <algorithm>

#include "layout/support/buckets.hpp"

namespace sugi::layout::order {

namespace {

int firstWithTokens(const int* tokens, int from) {
  while (tokens[from] <= 0) ++from;
  return from;
}

// From the highest positions at or below `from` that have any; returns how many were missing.
// A position without tokens holds minus the number of further ones that a search may skip.
int takeTokens(int* tokens, int from, int wanted, int lowest) {
  int at = from;
  for (int held = tokens[at]; held < wanted && at > lowest; held = tokens[at]) {
    const int skip = held & (held >> 31);  // min(held, 0) without a branch, which would be mispredicted
    wanted -= held - skip;
    tokens[at] = skip;
    at = std::max(at + skip - 1, lowest);
  }
  const int rest = tokens[at] - wanted;
  const int missing = -rest & (rest >> 31);
  tokens[from] = at + 1 - from;
  tokens[at] = rest + missing;
  return missing;
}

}  // namespace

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
  const int* const weights = strip.nearWeights.data();
  int weightRight = 0;
  int value = nearField[count];
  for (std::ptrdiff_t at = count - 1; at >= 0; --at) {
    weightRight += weights[at];
    const int lower = std::min(value, nearField[at] - weightRight);
    tokens[at] = value - lower;
    value = lower;
  }
  tokens[count] = 1;  // ends every search for the lowest
  int lowest = firstWithTokens(tokens, 0);
  *field++ = value += weightRight;
  *origins++ = lowest;

  const int* const positions = strip.positions;
  for (const Segment& segment : strip.segments) {
    const int near = positions[segment.near];
    const int weight = segment.weight;
    if (near < lowest) {
      value -= weight;
    } else if (const int rest = tokens[near] - 2 * weight; rest >= 0) {
      tokens[near] = rest;
      value += weight;
      if (tokens[lowest] == 0) lowest = firstWithTokens(tokens, near + 1);
    } else {
      value += weight - takeTokens(tokens, near, 2 * weight, lowest);
      if (tokens[lowest] <= 0) lowest = firstWithTokens(tokens, near + 1);
    }
    *field = value;
    *origins = lowest;
    field += segment.last;
    origins += segment.last;
  }
}

}  // namespace sugi::layout::order
