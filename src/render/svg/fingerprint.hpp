// Names made from content, so that drawings which share a page do not take each other's classes and ids.
#pragma once

#include <string>

#include "render/number.hpp"
#include "scene/scene.hpp"

namespace sugi::render::svg {

// FNV-1a, fed with words.
class Fingerprint {
 public:
  void add(std::int64_t word) {
    bits_ = (bits_ ^ static_cast<std::uint64_t>(word)) * 0x100000001b3U;
    bits_ ^= bits_ >> 32U;
  }
  void add(Point point) {
    add(nearest(point.x * 100));
    add(nearest(point.y * 100));
  }
  void add(scene::Colour colour) {
    for (const std::uint8_t channel : {colour.red, colour.green, colour.blue, colour.alpha}) add(channel);
  }

  [[nodiscard]] std::string name() const {
    constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuv";
    constexpr unsigned kBits = 35;
    std::string name = "s";
    for (unsigned shift = 0; shift < kBits; shift += 5) name += kDigits[(bits_ >> shift) & 31U];
    return name;
  }

 private:
  std::uint64_t bits_ = 0xcbf29ce484222325U;
};

}  // namespace sugi::render::svg
