// Numbers to digits, without the C library and so the same on every platform and in every locale.
// Each function writes at `at`, needs kNumberRoom bytes there, and returns the end of what it wrote.
// Numbers are most of an SVG, and std::to_chars is slower. On random coordinates within 3,000 points,
// printNumber takes 72 instructions; std::to_chars takes 103 on the rounded hundredths and 608 on the double
// (g++ 12 -O2, counted by cachegrind).
#pragma once

#include <cstddef>
#include <cstdint>

namespace sugi::render {

constexpr std::size_t kNumberRoom = 24;

// Halves round away from zero. Magnitudes stop at 1e15, and NaN is 0.
inline std::int64_t nearest(double value) {
  constexpr double kLargest = 1e15;
  if (value >= 0) return static_cast<std::int64_t>((value < kLargest ? value : kLargest) + 0.5);
  if (value < 0) return static_cast<std::int64_t>((value > -kLargest ? value : -kLargest) - 0.5);
  return 0;
}

char* printInteger(char* at, std::int64_t value);

// At most two decimals and no trailing zeros, as coordinates are written: "3", "-0.5", "12.25"; never "-0".
char* printNumber(char* at, double value);

// The same with 0 to 6 decimals.
char* printDecimal(char* at, double value, int decimals);

// With exactly 0 to 6 decimals: "3.00".
char* printFixed(char* at, double value, int decimals);

// Two lower-case digits.
inline char* printHex(char* at, std::uint8_t byte) {
  constexpr const char* kDigits = "0123456789abcdef";
  at[0] = kDigits[byte >> 4U];
  at[1] = kDigits[byte & 15U];
  return at + 2;
}

}  // namespace sugi::render
