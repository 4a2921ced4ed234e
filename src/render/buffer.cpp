#include "render/buffer.hpp"

#include <algorithm>
#include <utility>

namespace sugi::render {
namespace {

// A string must fill what it grows by. Steps this small stay in the cache until they are overwritten.
constexpr std::size_t kGrowthStep = 2048;

// Appended in place of resize(), which WebAssembly's library does a byte at a time.
constexpr char kFiller[kGrowthStep] = {};

}  // namespace

void Buffer::seek(std::size_t used) {
  end_ = bytes_.data() + used;
  limit_ = bytes_.data() + bytes_.size();
}

void Buffer::expect(std::size_t bytes) {
  const std::size_t used = size();
  if (drain_) bytes = std::min(bytes, 2 * kPartBytes);
  if (bytes + kGrowthStep > bytes_.capacity()) bytes_.reserve(bytes + kGrowthStep);
  seek(used);
}

void Buffer::grow(std::size_t bytes) {
  const std::size_t used = size();
  while (bytes_.size() < used + bytes) bytes_.append(kFiller, kGrowthStep);
  seek(used);
}

std::string Buffer::take() {
  bytes_.resize(size());
  std::string taken = std::exchange(bytes_, {});
  seek(0);
  return taken;
}

Buffer& Buffer::operator<<(std::string_view text) {
  put(text);
  return *this;
}
Buffer& Buffer::operator<<(char letter) {
  put(letter);
  return *this;
}
Buffer& Buffer::operator<<(double value) {
  put(value);
  return *this;
}
Buffer& Buffer::operator<<(Point point) {
  put(point);
  return *this;
}
Buffer& Buffer::operator<<(Decimal number) {
  put(number);
  return *this;
}
Buffer& Buffer::operator<<(Fixed number) {
  put(number);
  return *this;
}
Buffer& Buffer::operator<<(Hex number) {
  put(number);
  return *this;
}
Buffer& Buffer::integer(std::int64_t value) {
  put(value);
  return *this;
}

}  // namespace sugi::render
