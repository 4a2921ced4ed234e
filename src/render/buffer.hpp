// The bytes of one output, appended in place and handed over without a copy.
#pragma once

#include <concepts>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>

#include "base/geometry.hpp"
#include "render/number.hpp"

namespace sugi::render {

// Ways to spell a number. A bare double gets at most two decimals, and a Point is "x,y".
struct Decimal {  // no trailing zeros
  double value;
  int decimals;
};
struct Fixed {  // with trailing zeros
  double value;
  int decimals;
};
struct Hex {
  std::uint8_t byte;
};

// Unchecked appends: print() writes at most roomFor() bytes at `at` and returns their end.
inline char* print(char* at, char letter) {
  *at = letter;
  return at + 1;
}
inline char* print(char* at, std::string_view text) {
  std::char_traits<char>::copy(at, text.data(), text.size());
  return at + text.size();
}
template <std::integral Integer>
char* print(char* at, Integer value) {
  return printInteger(at, static_cast<std::int64_t>(value));
}
inline char* print(char* at, double value) { return printNumber(at, value); }
inline char* print(char* at, Point p) { return printNumber(print(printNumber(at, p.x), ','), p.y); }
inline char* print(char* at, Decimal number) { return printDecimal(at, number.value, number.decimals); }
inline char* print(char* at, Fixed number) { return printFixed(at, number.value, number.decimals); }
inline char* print(char* at, Hex number) { return printHex(at, number.byte); }

constexpr std::size_t kPointRoom = 2 * kNumberRoom + 1;

template <class Part>
constexpr std::size_t roomFor(const Part& part) {
  if constexpr (std::convertible_to<Part, std::string_view>) return std::string_view(part).size();
  return std::same_as<Part, Point> ? kPointRoom : kNumberRoom;
}

class Buffer {
 public:
  using Drain = std::function<void(std::string_view)>;

  // With a drain, release() passes the bytes on once there are this many.
  static constexpr std::size_t kPartBytes = 8U << 20U;

  Buffer() = default;
  explicit Buffer(Drain drain) : drain_(std::move(drain)) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  // A hint of the final size, which saves copies while growing. Memory is touched only as it fills.
  void expect(std::size_t bytes);

  // For loops: write at most `bytes` bytes from the pointer on, then commit() the end of what is to stay.
  char* room(std::size_t bytes) {
    if (static_cast<std::size_t>(limit_ - end_) < bytes) grow(bytes);
    return end_;
  }
  void commit(char* end) { end_ = end; }

  // Appends all parts after one check for room. It is inlined, so keep it for hot paths and use << elsewhere.
  template <class... Parts>
  void put(const Parts&... parts) {
    char* at = room((roomFor(parts) + ...));
    ((at = print(at, parts)), ...);
    commit(at);
  }

  Buffer& operator<<(std::string_view text);
  Buffer& operator<<(char letter);
  Buffer& operator<<(double value);
  Buffer& operator<<(Point point);
  Buffer& operator<<(Decimal number);
  Buffer& operator<<(Fixed number);
  Buffer& operator<<(Hex number);
  template <std::integral Integer>
  Buffer& operator<<(Integer value) {
    return integer(static_cast<std::int64_t>(value));
  }

  void append(const void* bytes, std::size_t count) {
    *this << std::string_view(static_cast<const char*>(bytes), count);
  }

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - bytes_.data()); }
  [[nodiscard]] std::string_view view() const { return {bytes_.data(), size()}; }

  // For patching what was written. Any append may move it.
  char* data() { return bytes_.data(); }

  // Drops all but the first `count` bytes and keeps the memory.
  void truncate(std::size_t count) { end_ = bytes_.data() + count; }

  // Says that what is written will not be read or patched again.
  void release() {
    if (size() < kPartBytes || !drain_) return;
    drain_(view());
    truncate(0);
  }

  // Leaves the buffer empty.
  std::string take();

 private:
  Buffer& integer(std::int64_t value);
  void grow(std::size_t bytes);
  void seek(std::size_t used);

  Drain drain_;
  std::string bytes_;  // its size runs a little ahead of what is written
  char* end_ = bytes_.data();
  char* limit_ = end_;
};

}  // namespace sugi::render
