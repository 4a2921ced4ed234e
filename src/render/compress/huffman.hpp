// Canonical Huffman codes, as deflate (RFC 1951) defines them.
#pragma once

#include <cstdint>
#include <span>

namespace sugi::render {

constexpr int kMostSymbols = 286;

struct Code {
  std::uint32_t bits = 0;  // the first to be written is the lowest
  std::uint32_t length = 0;
};

// A complete code, with no word longer than `longest`. Unused symbols get none, unless fewer than two are
// used.
void makeHuffmanCode(std::span<const std::uint32_t> counts, std::uint32_t longest, std::span<Code> codes);

}  // namespace sugi::render
