// The second half of deflate (RFC 1951): literals and matches to blocks with their own Huffman codes.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "render/buffer.hpp"

namespace sugi::render {

constexpr std::uint32_t kShortestMatch = 3;
constexpr std::uint32_t kLongestMatch = 258;
constexpr std::uint32_t kWindow = 32768;

// From the lowest bit: 10 for a byte or 256 + a length, 5 for 1 + the distance's symbol, then its extra bits.
// A literal is thus just its byte.
using Token = std::uint32_t;

// Repeats the previous byte.
constexpr Token runToken(std::uint32_t length) { return (256 + length) | 1U << 10U; }

constexpr Token matchToken(std::uint32_t length, std::uint32_t distance) {
  const std::uint32_t offset = distance - 1;
  const auto extraBits = static_cast<std::uint32_t>(std::bit_width(offset | 2U)) - 2;
  const std::uint32_t symbol = 2 * extraBits + (offset >> extraBits);
  return (256 + length) | (1 + symbol) << 10U | (offset & ((1U << extraBits) - 1)) << 15U;
}

class BlockWriter {
 public:
  explicit BlockWriter(Buffer& out) : out_(out) {}

  // The last block is padded to a whole byte.
  void write(std::span<const Token> tokens, bool last);

 private:
  Buffer& out_;
  std::uint64_t pendingBits_ = 0;
  std::uint32_t pendingCount_ = 0;
};

}  // namespace sugi::render
