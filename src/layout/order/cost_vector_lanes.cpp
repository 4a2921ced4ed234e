#include "layout/order/cost_vector_lanes.hpp"

#include <algorithm>
#include <cstring>

#include "base/index.hpp"
#include "layout/order/cost_vector.hpp"

namespace sugi::layout::order {

#if defined(__x86_64__) && defined(__GNUC__)
namespace {

using Vector [[gnu::vector_size(32)]] = int;
constexpr int kLanes = 8;
constexpr Vector kLaneNumbers{0, 1, 2, 3, 4, 5, 6, 7};
constexpr int kBlock = 2 * kLanes;
constexpr int kStride = kBlock - 1;  // a block starts with the last far gap of the one before

// A key is a cost with a near gap in its low bits, such that the least key is the rightmost cheapest gap.
constexpr int kGapBits = 11;
constexpr int kLastGap = (1 << kGapBits) - 1;
constexpr int kCostUnit = 1 << kGapBits;
constexpr int kCostBits = 17;    // of the costs, and of all weights together
constexpr int kNoGap = 1 << 30;  // added to the key between two segments of one position

int costOf(int key) { return key >> kGapBits; }
int gapOf(int key) { return kLastGap - (key & kLastGap); }

// The walk through the near window, a segment at a time. Step 0 stands for its first gap. The arrays are
// parts of the scratch space.
struct Steps {
  int* far;     // the segment's position in the far layer
  int* saving;  // twice its weight, as a key: what a far gap right of it pays less
  int* key;     // of the gap after it, for a far gap left of all segments
  int* ofGap;   // the step that leads to each gap
};

// Answers whether all fits into keys.
bool listSteps(const Strip& back, const int* nearCosts, Steps steps) {
  const int* const positions = back.positions;
  const int zero = nearCosts[0];
  unsigned spread = 0;
  int passed = 0;
  std::ptrdiff_t gap = 1;
  std::ptrdiff_t step = 1;
  steps.key[0] = kLastGap;
  steps.ofGap[0] = 0;
  for (const Segment segment : back.segments) {
    const int rise = nearCosts[gap] - zero;
    spread |= static_cast<unsigned>(rise + (1 << (kCostBits - 1)));
    passed += segment.weight;
    steps.far[step] = positions[segment.near];
    steps.saving[step] = 2 * kCostUnit * segment.weight;
    steps.key[step] = static_cast<int>(static_cast<unsigned>(rise + passed) * kCostUnit + kLastGap - gap +
                                       (1 - segment.last) * kNoGap);
    steps.ofGap[gap] = static_cast<int>(step++);
    gap += segment.last;
  }
  return (spread | static_cast<unsigned>(passed)) >> kCostBits == 0;
}

// For each of some far gaps, the least key from one step to another. What is saved up to the first step is
// left out.
template <int kVectors>
[[gnu::target("avx2"), gnu::always_inline]] inline void scan(Steps steps, int first, int last, int firstGap,
                                                             int stride, int* keys) {
  Vector gaps[kVectors];
  Vector saved[kVectors] = {};
  Vector least[kVectors];
  for (int at = 0; at < kVectors; ++at) {
    gaps[at] = (kLaneNumbers + at * kLanes) * stride + firstGap;
    least[at] = Vector{} + steps.key[first];
  }
  for (std::ptrdiff_t step = first + 1; step <= last; ++step) {
    for (int at = 0; at < kVectors; ++at) {
      saved[at] += (gaps[at] > steps.far[step]) & steps.saving[step];
      const Vector key = steps.key[step] - saved[at];
      least[at] = key < least[at] ? key : least[at];
    }
  }
  for (int at = 0; at < kVectors; ++at) std::memcpy(keys + at * kLanes, &least[at], sizeof(Vector));
}

// What the scans find for each far gap. The arrays have room for a block more.
struct Minima {
  int* origins;
  int* costs;  // but for the segments of the far window
  int* lows;   // the near gap that the scan for the next far gap started from
};

[[gnu::target("avx2")]] void findMinima(const Strip& back, const Strip& ahead, int firstCost, Steps steps,
                                        int* coarse, Minima minima) {
  const int blocks = std::max(1, (ahead.window.size() - 2) / kStride + 1);
  const int lastStep = sizeOf(back.segments);
  for (int block = 1; block < blocks; block += kBlock) {
    const int gap = ahead.window.first + block * kStride;
    if (blocks - block <= kLanes) {
      scan<1>(steps, 0, lastStep, gap, kStride, coarse + block);
    } else {
      scan<2>(steps, 0, lastStep, gap, kStride, coarse + block);
    }
  }
  for (int block = 0, low = 0; block < blocks; ++block) {
    const int high = block + 1 < blocks ? gapOf(coarse[block + 1]) : back.window.size() - 1;
    const std::ptrdiff_t first = std::ptrdiff_t{block} * kStride;
    int keys[kBlock];
    scan<2>(steps, steps.ofGap[low], steps.ofGap[high], ahead.window.first + block * kStride, 1, keys);
    const int level = block == 0 ? firstCost : minima.costs[first] - costOf(keys[0]);
    for (int lane = 0; lane < kBlock; ++lane) minima.costs[first + lane] = level + costOf(keys[lane]);
    for (int lane = 0; lane < kBlock; ++lane)
      minima.origins[first + lane] = back.window.first + gapOf(keys[lane]);
    std::fill_n(minima.lows + first, kBlock, back.window.first + low);
    low = high;
  }
}

}  // namespace

bool LanePropagator::propagate(const Strip& back, const int* nearCosts, const Strip& ahead, int* linkCosts,
                               int* origins) {
  if (!__builtin_cpu_supports("avx2") || back.window.size() > kLastGap) return false;
  const std::ptrdiff_t stepRoom = std::ssize(back.segments) + 2;
  const std::ptrdiff_t gapRoom = ahead.window.size() + 2 * kBlock;
  if (std::ssize(scratch_) < 4 * (stepRoom + gapRoom)) scratch_.resize(8 * (stepRoom + gapRoom));
  int* const ofSteps = scratch_.data();
  int* const ofGaps = ofSteps + 4 * stepRoom;
  const Steps steps{ofSteps, ofSteps + stepRoom, ofSteps + 2 * stepRoom, ofSteps + 3 * stepRoom};
  const Minima minima{ofGaps, ofGaps + gapRoom, ofGaps + 2 * gapRoom};
  nearCosts += back.window.first;
  if (!listSteps(back, nearCosts, steps)) return false;
  findMinima(back, ahead, nearCosts[0], steps, ofGaps + 3 * gapRoom, minima);
  std::copy_n(minima.origins, ahead.window.size(), origins);

  // From one far gap to the next, the way from a block's lowest near gap crosses one position's segments more
  // or less.
  const int* const positions = ahead.positions;
  linkCosts += ahead.window.first;
  linkCosts[0] = minima.costs[0];
  int crossed = 0;
  for (std::ptrdiff_t gap = 0; const Segment segment : ahead.segments) {
    const int fewer = -static_cast<int>(positions[segment.near] < minima.lows[gap]);
    crossed += (segment.weight ^ fewer) - fewer;
    linkCosts[gap + 1] = minima.costs[gap + 1] + crossed;
    gap += segment.last;
  }
  return true;
}
#else
bool LanePropagator::propagate(const Strip&, const int*, const Strip&, int*, int*) { return false; }
#endif

}  // namespace sugi::layout::order
