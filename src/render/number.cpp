#include "render/number.hpp"

#include <array>
#include <cstring>

namespace sugi::render {
namespace {

// "00" to "99".
constexpr std::array<char, 200> kDigitPairs = [] {
  std::array<char, 200> pairs{};
  for (std::size_t value = 0; value < 100; ++value) {
    pairs[2 * value] = static_cast<char>('0' + value / 10);
    pairs[2 * value + 1] = static_cast<char>('0' + value % 10);
  }
  return pairs;
}();

constexpr std::array<std::uint32_t, 7> kPowersOfTen{1, 10, 100, 1000, 10000, 100000, 1000000};

// Writes a value below 100 as two digits.
inline void storePair(char* at, std::uint32_t value) { std::memcpy(at, &kDigitPairs[2 * value], 2); }

// Without a branch: the sign of a coordinate is hard to predict.
inline std::uint64_t takeSign(char*& at, std::int64_t value) {
  *at = '-';
  at += value < 0 ? 1 : 0;
  return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
}

char* printPadded(char* at, std::uint64_t value, int digits) {
  for (int place = digits - 1; place >= 0; --place, value /= 10)
    at[place] = static_cast<char>('0' + value % 10);
  return at + digits;
}

char* printLarge(char* at, std::uint64_t value) {
  int digits = 5;
  for (std::uint64_t rest = value / 100000; rest > 0; rest /= 10) ++digits;
  return printPadded(at, value, digits);
}

inline char* printBelowHundred(char* at, std::uint32_t value) {
  const std::uint32_t leadingZero = value < 10 ? 1 : 0;
  std::memcpy(at, &kDigitPairs[2 * value + leadingZero], 2);
  return at + 2 - leadingZero;
}

inline char* printWhole(char* at, std::uint64_t value) {
  if (value >= 10000) return printLarge(at, value);
  const auto small = static_cast<std::uint32_t>(value);
  if (small < 100) return printBelowHundred(at, small);
  at = printBelowHundred(at, small / 100);
  storePair(at, small % 100);
  return at + 2;
}

}  // namespace

char* printInteger(char* at, std::int64_t value) {
  const std::uint64_t magnitude = takeSign(at, value);
  return printWhole(at, magnitude);
}

char* printNumber(char* at, double value) {
  const std::uint64_t hundredths = takeSign(at, nearest(value * 100));
  const auto fraction = static_cast<std::uint32_t>(hundredths % 100);
  at = printWhole(at, hundredths / 100);
  *at = '.';
  storePair(at + 1, fraction);
  return at + (fraction != 0 ? 2 : 0) + (kDigitPairs[2 * fraction + 1] != '0' ? 1 : 0);
}

char* printFixed(char* at, double value, int decimals) {
  const std::uint32_t unit = kPowersOfTen[static_cast<std::size_t>(decimals)];
  const std::uint64_t scaled = takeSign(at, nearest(value * unit));
  at = printWhole(at, scaled / unit);
  if (decimals == 0) return at;
  *at = '.';
  return printPadded(at + 1, scaled % unit, decimals);
}

char* printDecimal(char* at, double value, int decimals) {
  at = printFixed(at, value, decimals);
  if (decimals == 0) return at;
  while (at[-1] == '0') --at;
  return at[-1] == '.' ? at - 1 : at;
}

}  // namespace sugi::render
