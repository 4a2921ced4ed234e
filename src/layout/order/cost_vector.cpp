#include "layout/order/cost_vector.hpp"

#include <algorithm>
#include <utility>

#include "base/index.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kEndlessTokens = 1 << 30;
constexpr int kFewestForLanes = 8;  // segments
constexpr int kFewestToStartInLanes = 24;

int firstWithTokens(const int* tokens, int from) {
  while (tokens[from] <= 0) ++from;
  return from;
}

// From the highest positions at or below `from` that have any; returns how many were missing.
// A position without tokens holds minus the number of further ones that a search may skip. Each search
// halves the way for the next (path splitting; Tarjan, van Leeuwen 1984).
int takeTokens(int* tokens, int from, int wanted, int lowest) {
  int at = from;
  for (int held = tokens[at], before = at; held < wanted && at > lowest; held = tokens[at]) {
    const int skip = held & (held >> 31);  // min(held, 0) without a branch, which would be mispredicted
    wanted -= held - skip;
    tokens[at] = skip;
    const int next = std::max(at + skip - 1, lowest);
    tokens[before] = next + 1 - before;
    before = std::exchange(at, next);
  }
  const int rest = tokens[at] - wanted;
  const int missing = -rest & (rest >> 31);
  tokens[from] = at + 1 - from;
  tokens[at] = rest + missing;
  return missing;
}

}  // namespace

int weightBefore(const Strip& strip, int nearGap) {
  int weight = 0;
  for (const Segment& segment : strip.segments)
    weight += static_cast<int>(strip.positions[segment.near] < nearGap) * segment.weight;
  return weight;
}

void CostPropagator::start(const Strip& strip, int firstNotLeft, int firstRight, int* linkCosts) {
  if (sizeOf(strip.segments) < kFewestToStartInLanes ||
      !lanes_.start(strip, firstNotLeft, firstRight, linkCosts))
    startScalar(strip, firstNotLeft, firstRight, linkCosts);
}

void CostPropagator::startScalar(const Strip& strip, int firstNotLeft, int firstRight, int* linkCosts) {
  int value = 0;
  linkCosts += strip.window.first;
  *linkCosts++ = value;
  const int* const positions = strip.positions;
  for (const Segment& segment : strip.segments) {
    const int near = positions[segment.near];
    value += (static_cast<int>(near >= firstRight) - static_cast<int>(near < firstNotLeft)) * segment.weight;
    *linkCosts = value;
    linkCosts += segment.last;
  }
}

// The costs of reaching the first far gap from each near gap are kept as the differences of their suffix
// minima, called tokens. Returns the least of the costs.
int CostPropagator::dealTokens(const Strip& back, const int* nearCosts, int firstFarGap) {
  const auto [first, last] = back.window;
  if (sizeOf(tokens_) <= last) tokens_.resize(last + last / 2 + 1);
  int* const tokens = tokens_.data();
  const int* const positions = back.positions;
  int* next = tokens + first;
  int crossed = *next++ = 0;
  for (const Segment& segment : back.segments) {
    const int weight = segment.weight;
    *next = crossed += positions[segment.near] < firstFarGap ? -weight : weight;
    next += segment.last;
  }
  int least = nearCosts[last] + crossed;
  for (std::ptrdiff_t gap = last - 1; gap >= first; --gap) {
    const int lower = std::min(least, nearCosts[gap] + tokens[gap]);
    tokens[gap] = least - lower;
    least = lower;
  }
  tokens[last] = kEndlessTokens;  // stands for all that lies beyond the window
  return least;
}

void CostPropagator::propagate(const Strip& back, const int* nearCosts, const Strip& ahead, int* linkCosts,
                               int* origins) {
  if (sizeOf(back.segments) < kFewestForLanes ||
      !lanes_.propagate(back, nearCosts, ahead, linkCosts, origins))
    propagateScalar(back, nearCosts, ahead, linkCosts, origins);
}

// Passing a segment adds its weight to all costs and takes twice that off those right of its near end, which
// uses up the nearest tokens at or left of that end; the minimum falls by what is missing.
void CostPropagator::propagateScalar(const Strip& back, const int* nearCosts, const Strip& ahead,
                                     int* linkCosts, int* origins) {
  int value = dealTokens(back, nearCosts, ahead.window.first);
  int* const tokens = tokens_.data();
  int lowest = firstWithTokens(tokens, back.window.first);
  linkCosts += ahead.window.first;
  linkCosts[0] = value;
  origins[0] = lowest;

  const int* const positions = ahead.positions;
  const int beyond = back.window.last;
  std::ptrdiff_t next = 1;
  for (const Segment& segment : ahead.segments) {
    const int near = std::min(positions[segment.near], beyond);
    const int weight = segment.weight;
    if (near < lowest) {
      value -= weight;
    } else if (const int rest = tokens[near] - 2 * weight; rest >= 0) {
      tokens[near] = rest;
      value += weight;
      if ((rest | (near - lowest)) == 0) lowest = firstWithTokens(tokens, near + 1);
    } else {
      value += weight - takeTokens(tokens, near, 2 * weight, lowest);
      if (tokens[lowest] <= 0) lowest = firstWithTokens(tokens, near + 1);
    }
    linkCosts[next] = value;
    origins[next] = lowest;
    next += segment.last;
  }
}

}  // namespace sugi::layout::order
