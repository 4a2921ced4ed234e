#include "render/compress/huffman.hpp"

#include <algorithm>
#include <array>

namespace sugi::render {
namespace {

constexpr unsigned kSymbolBits = 9;
constexpr std::uint32_t kSymbolMask = (1U << kSymbolBits) - 1;

// Leaves hold a count above a symbol, in rising order. Returns the longest length (van Leeuwen, 1976).
std::uint32_t assignLengths(std::span<const std::uint32_t> leaves, unsigned flattening,
                            std::span<Code> codes) {
  std::array<std::uint32_t, 2 * kMostSymbols> weights;
  std::array<std::size_t, 2 * kMostSymbols> parents;
  const std::size_t count = leaves.size();
  for (std::size_t leaf = 0; leaf < count; ++leaf)
    weights[leaf] = 1 + (leaves[leaf] >> kSymbolBits >> flattening);

  const std::size_t root = 2 * count - 2;
  for (std::size_t node = count, leaf = 0, inner = count; node <= root; ++node) {
    weights[node] = 0;
    for (int side = 0; side < 2; ++side) {
      const bool takeLeaf = leaf < count && (inner == node || weights[leaf] <= weights[inner]);
      const std::size_t child = takeLeaf ? leaf++ : inner++;
      weights[node] += weights[child];
      parents[child] = node;
    }
  }
  auto& depths = weights;
  depths[root] = 0;
  for (std::size_t node = root; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  for (std::size_t leaf = 0; leaf < count; ++leaf) codes[leaves[leaf] & kSymbolMask].length = depths[leaf];
  return *std::max_element(depths.begin(), depths.begin() + static_cast<std::ptrdiff_t>(count));
}

void assignBits(std::span<Code> codes) {
  std::array<std::uint32_t, 17> next{};
  for (const Code& code : codes) next[code.length + 1] += code.length > 0 ? 1 : 0;
  for (std::size_t length = 1; length < next.size(); ++length)
    next[length] = 2 * (next[length] + next[length - 1]);
  for (Code& code : codes) {
    std::uint32_t word = next[code.length]++;
    for (std::uint32_t bit = 0; bit < code.length; ++bit, word >>= 1U)
      code.bits = code.bits << 1U | (word & 1U);
  }
}

}  // namespace

void makeHuffmanCode(std::span<const std::uint32_t> counts, std::uint32_t longest, std::span<Code> codes) {
  std::array<std::uint32_t, kMostSymbols> leaves;
  std::size_t used = 0;
  for (std::uint32_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (counts[symbol] > 0) leaves[used++] = counts[symbol] << kSymbolBits | symbol;
  }
  for (std::uint32_t symbol = 0; used < 2; ++symbol) {
    if (counts[symbol] == 0) leaves[used++] = symbol;
  }
  const std::span<std::uint32_t> sorted(leaves.data(), used);
  std::sort(sorted.begin(), sorted.end());
  std::fill(codes.begin(), codes.end(), Code{});

  // Halving the counts makes the tree flatter. It is seldom needed, and costs little in size.
  unsigned flattening = 0;
  while (assignLengths(sorted, flattening, codes) > longest) ++flattening;
  assignBits(codes);
}

}  // namespace sugi::render
