#include "layout/order/cost_vector_lanes.hpp"

#include <algorithm>
#include <cstddef>

#include "base/index.hpp"
#include "layout/order/cost_vector.hpp"

// zig, which builds the releases for macOS, has no runtime for __builtin_cpu_supports.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__APPLE__)
#include "layout/support/avx2.hpp"

namespace sugi::layout::order {
namespace {

using namespace avx2;

constexpr int kBlock = 2 * kLanes;
constexpr int kStride = kBlock - 1;  // a block starts with the last far gap of the one before

// A key is a cost with a near gap in its low bits, such that the least key is the rightmost cheapest gap.
constexpr int kGapBits = 11;
constexpr int kLastGap = (1 << kGapBits) - 1;
constexpr int kCostBits = 17;    // of the costs, and of all weights together
constexpr int kNoGap = 1 << 30;  // added to the key between two segments of one position

// Eight segments of a strip. Those beyond its end weigh nothing, and end no position.
struct Segments {
  Vector positions;  // of their near ends
  Vector weights;
  Vector lasts;            // negative for the last of its position
  Vector positionsBefore;  // how many of the eight before it are such
};

SUGI_AVX2 inline Segments loadSegments(const Strip& strip, int first) {
  static_assert(sizeof(Segment) == 8 && offsetof(Segment, weight) == 4 && offsetof(Segment, last) == 6);
  const int count = sizeOf(strip.segments) - first;
  const Segment* const segments = strip.segments.data() + first;
  const Vector low = loadFirst(segments, 2 * count);
  const Vector high = loadFirst(segments + std::min(count, kLanes / 2), 2 * count - kLanes);
  const Vector rest = everyOther<1>(low, high);
  const Vector lasts = rest >> 16;
  const Vector ids = everyOther<0>(low, high);
  Vector positions;  // a gather instruction is slower
  for (int lane = 0; lane < kLanes; ++lane) positions[lane] = strip.positions[ids[lane]];
  return {positions, rest & 0xffff, -lasts, runningSums(lasts) - lasts};
}

SUGI_AVX2 void startInLanes(const Strip& strip, int firstNotLeft, int firstRight, int* sums) {
  Vector crossed{};
  *sums++ = 0;
  for (int first = 0; first < sizeOf(strip.segments); first += kLanes) {
    const auto [positions, weights, lasts, positionsBefore] = loadSegments(strip, first);
    crossed = lastInAll(crossed) +
              runningSums((weights & (positions >= firstRight)) - (weights & (positions < firstNotLeft)));
    sums += storeChosen(sums, crossed, lasts);
  }
}

// The walk through the near window, a segment at a time. Step 0 stands for its first gap. The arrays are
// parts of the scratch space, with room for a vector more.
struct Steps {
  int* far;     // the segment's position in the far layer
  int* saving;  // twice its weight, as a key: what a far gap right of it pays less
  int* key;     // of the gap after it, for a far gap left of all segments
  int* ofGap;   // the step that leads to each gap
};

// Answers whether all fits into keys.
SUGI_AVX2 inline bool listSteps(const Strip& back, const int* nearCosts, Steps steps) {
  constexpr int kLargest = (1 << kCostBits) - 1;
  constexpr int kMiddle = 1 << (kCostBits - 1);
  const int zero = nearCosts[0];
  Vector spread{};
  Vector passed{};
  steps.key[0] = kLastGap;
  steps.ofGap[0] = 0;
  for (int first = 0, gap = 1; first < sizeOf(back.segments); first += kLanes) {
    const auto [positions, weights, lasts, positionsBefore] = loadSegments(back, first);
    const Vector costs = pick(loadFirst(nearCosts + gap, back.window.size() - gap), positionsBefore);
    const Vector rises = ((costs - zero) & lasts) + kMiddle;
    passed = lastInAll(passed) + runningSums(weights);
    spread |= rises | passed;
    store(steps.far + first + 1, positions);
    store(steps.saving + first + 1, weights << (kGapBits + 1));
    store(steps.key + first + 1, ((((rises & kLargest) - kMiddle) + (passed & kLargest)) << kGapBits) +
                                     (kLastGap - gap) - positionsBefore + (~lasts & kNoGap));
    gap += storeChosen(steps.ofGap + gap, kLaneNumbers + (first + 1), lasts);
  }
  return _mm256_testz_si256(raw(spread), raw(Vector{} + ~kLargest)) != 0;
}

// For each of some far gaps, the least key from one step to another. What is saved up to the first step is
// left out.
template <int kVectors>
SUGI_AVX2 [[gnu::always_inline]] inline void scan(Steps steps, int first, int last, int firstGap, int stride,
                                                  Vector* least) {
  Vector gaps[kVectors];
  Vector saved[kVectors] = {};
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
}

// What the scans find for each far gap. The arrays have room for a block more.
struct Minima {
  int* origins;
  int* costs;  // but for the segments of the far window
  int* lows;   // the near gap that the scan for the next far gap started from
};

SUGI_AVX2 inline void findMinima(const Strip& back, const Strip& ahead, int firstCost, Steps steps,
                                 int* coarse, Minima minima) {
  const int blocks = std::max(1, (ahead.window.size() - 2) / kStride + 1);
  for (int block = 1; block < blocks; block += kLanes) {
    Vector keys;
    scan<1>(steps, 0, sizeOf(back.segments), ahead.window.first + block * kStride, kStride, &keys);
    store(coarse + block, ~keys & kLastGap);
  }
  coarse[0] = 0;
  coarse[blocks] = back.window.size() - 1;
  Vector level = Vector{} + firstCost;
  for (int block = 0; block < blocks; ++block) {
    const int first = block * kStride;
    Vector keys[2];
    scan<2>(steps, steps.ofGap[coarse[block]], steps.ofGap[coarse[block + 1]], ahead.window.first + first, 1,
            keys);
    if (block > 0) level -= pick(keys[0] >> kGapBits, Vector{});
    for (int half = 0; half < 2; ++half) {
      const int at = first + half * kLanes;
      store(minima.costs + at, level + (keys[half] >> kGapBits));
      store(minima.origins + at, back.window.first + (~keys[half] & kLastGap));
      store(minima.lows + at, Vector{} + (back.window.first + coarse[block]));
    }
    level += lastInAll(keys[1] >> kGapBits);
  }
}

// From one far gap to the next, the way from a block's lowest near gap crosses one position's segments more
// or less.
SUGI_AVX2 inline void addFarSegments(const Strip& ahead, Minima minima, int* sums) {
  Vector crossed{};
  sums[0] = minima.costs[0];
  for (int first = 0, gap = 0; first < sizeOf(ahead.segments); first += kLanes) {
    const auto [positions, weights, lasts, positionsBefore] = loadSegments(ahead, first);
    const Vector fewer = positions < pick(load(minima.lows + gap), positionsBefore);
    crossed = lastInAll(crossed) + runningSums((weights ^ fewer) - fewer);
    gap += storeChosen(sums + gap + 1, crossed + pick(load(minima.costs + gap + 1), positionsBefore), lasts);
  }
}

SUGI_AVX2 bool propagateInLanes(const Strip& back, const int* nearCosts, const Strip& ahead, int* linkCosts,
                                int* origins, std::vector<int>& scratch) {
  const std::ptrdiff_t stepRoom = std::ssize(back.segments) + 2 + kLanes;
  const std::ptrdiff_t gapRoom = ahead.window.size() + 2 * kBlock;
  if (std::ssize(scratch) < 4 * (stepRoom + gapRoom)) scratch.resize(8 * (stepRoom + gapRoom));
  int* const ofSteps = scratch.data();
  int* const ofGaps = ofSteps + 4 * stepRoom;
  const Steps steps{ofSteps, ofSteps + stepRoom, ofSteps + 2 * stepRoom, ofSteps + 3 * stepRoom};
  const Minima minima{ofGaps, ofGaps + gapRoom, ofGaps + 2 * gapRoom};
  int* const spare = ofGaps + 3 * gapRoom;
  nearCosts += back.window.first;
  if (!listSteps(back, nearCosts, steps)) return false;
  findMinima(back, ahead, nearCosts[0], steps, spare, minima);
  addFarSegments(ahead, minima, spare);
  std::copy_n(minima.origins, ahead.window.size(), origins);
  std::copy_n(spare, ahead.window.size(), linkCosts + ahead.window.first);
  return true;
}

}  // namespace

bool LanePropagator::start(const Strip& strip, int firstNotLeft, int firstRight, int* linkCosts) {
  if (!__builtin_cpu_supports("avx2")) return false;
  if (const std::ptrdiff_t room = strip.window.size() + kLanes; std::ssize(scratch_) < room)
    scratch_.resize(2 * room);
  startInLanes(strip, firstNotLeft, firstRight, scratch_.data());
  std::copy_n(scratch_.data(), strip.window.size(), linkCosts + strip.window.first);
  return true;
}

bool LanePropagator::propagate(const Strip& back, const int* nearCosts, const Strip& ahead, int* linkCosts,
                               int* origins) {
  return __builtin_cpu_supports("avx2") && back.window.size() <= kLastGap &&
         propagateInLanes(back, nearCosts, ahead, linkCosts, origins, scratch_);
}

}  // namespace sugi::layout::order
#else
namespace sugi::layout::order {

bool LanePropagator::start(const Strip&, int, int, int*) { return false; }
bool LanePropagator::propagate(const Strip&, const int*, const Strip&, int*, int*) { return false; }

}  // namespace sugi::layout::order
#endif
