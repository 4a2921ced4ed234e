// Eight ints side by side, and the few operations on them that have no operator. Call these only from
// functions with the same target, and only if the processor has AVX2.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstdint>
#include <cstring>

#define SUGI_AVX2 [[gnu::target("avx2,popcnt")]]

namespace sugi::layout::avx2 {

using Vector [[gnu::vector_size(32)]] = int;
constexpr int kLanes = 8;
constexpr Vector kLaneNumbers{0, 1, 2, 3, 4, 5, 6, 7};

SUGI_AVX2 inline __m256i raw(Vector values) { return reinterpret_cast<__m256i>(values); }
SUGI_AVX2 inline Vector ints(__m256i values) { return reinterpret_cast<Vector>(values); }

SUGI_AVX2 inline Vector load(const int* from) {
  Vector values;
  std::memcpy(&values, from, sizeof values);
  return values;
}

// Reads at most `count` ints. The other lanes are 0.
SUGI_AVX2 inline Vector loadFirst(const void* from, int count) {
  return ints(_mm256_maskload_epi32(static_cast<const int*>(from), raw(kLaneNumbers < count)));
}

SUGI_AVX2 inline void store(int* to, Vector values) { std::memcpy(to, &values, sizeof values); }

// Lane i gets values[lanes[i]].
SUGI_AVX2 inline Vector pick(Vector values, Vector lanes) {
  return ints(_mm256_permutevar8x32_epi32(raw(values), raw(lanes)));
}

// Lanes 0, 2, 4 and so on of two vectors in a row; with 1, the odd ones.
template <int kFirst>
SUGI_AVX2 inline Vector everyOther(Vector low, Vector high) {
  const __m256 inHalves = _mm256_shuffle_ps(reinterpret_cast<__m256>(low), reinterpret_cast<__m256>(high),
                                            _MM_SHUFFLE(kFirst + 2, kFirst, kFirst + 2, kFirst));
  return ints(_mm256_permute4x64_epi64(_mm256_castps_si256(inHalves), _MM_SHUFFLE(3, 1, 2, 0)));
}

SUGI_AVX2 inline Vector lastInAll(Vector values) { return pick(values, Vector{} + (kLanes - 1)); }

// Each lane plus those before it (Hillis, Steele 1986).
SUGI_AVX2 inline Vector runningSums(Vector values) {
  values += ints(_mm256_slli_si256(raw(values), 4));
  values += ints(_mm256_slli_si256(raw(values), 8));
  return values + (pick(values, Vector{} + 3) & (kLaneNumbers > 3));
}

// For each set of lanes, their numbers, one in each byte.
inline constexpr auto kLanesOfSet = [] {
  std::array<std::uint64_t, 1U << kLanes> numbers{};
  for (unsigned set = 0; set < numbers.size(); ++set) {
    for (int lane = kLanes - 1; lane >= 0; --lane) {
      if ((set >> lane) % 2 != 0) numbers[set] = numbers[set] << 8U | static_cast<unsigned>(lane);
    }
  }
  return numbers;
}();

// Stores the values in whose lanes `chosen` is negative, and answers how many. It needs room for all eight.
SUGI_AVX2 inline int storeChosen(int* to, Vector values, Vector chosen) {
  const auto set = static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(raw(chosen))));
  const __m128i lanes = _mm_cvtsi64_si128(static_cast<std::int64_t>(kLanesOfSet[set]));
  store(to, pick(values, ints(_mm256_cvtepu8_epi32(lanes))));
  return __builtin_popcount(set);
}

}  // namespace sugi::layout::avx2
