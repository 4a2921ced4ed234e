#include "render/compress/blocks.hpp"

#include <algorithm>
#include <array>

#include "render/compress/bytes.hpp"
#include "render/compress/huffman.hpp"

namespace sugi::render {
namespace {

constexpr std::uint32_t kEndOfBlock = 256;
constexpr std::uint32_t kTokenValues = 256 + kLongestMatch + 1;
constexpr std::uint32_t kDistanceSymbols = 30;
constexpr std::uint32_t kLongestCode = 15;
constexpr std::size_t kHeaderRoom = 1024;
constexpr std::size_t kTokenRoom = 6;

constexpr std::uint32_t valueOf(Token token) { return token & 1023U; }
constexpr std::uint32_t distanceSlotOf(Token token) { return (token >> 10U) & 31U; }

struct BitStream {
  char* at;
  std::uint64_t bits;
  std::uint32_t count;

  // At most 56 bits at once.
  void put(std::uint64_t more, std::uint32_t moreCount) {
    bits |= more << count;
    count += moreCount;
    std::memcpy(at, &bits, sizeof bits);
    at += count / 8;
    bits >>= count & ~7U;
    count %= 8;
  }
};

struct SymbolWithExtra {
  std::uint32_t symbol;
  Code extra = {};
};

constexpr SymbolWithExtra symbolOf(std::uint32_t value) {
  if (value < 256 + kShortestMatch) return {std::min(value, kEndOfBlock)};
  if (value == 256 + kLongestMatch) return {kMostSymbols - 1};
  const std::uint32_t offset = value - 256 - kShortestMatch;
  const auto extraBits = static_cast<std::uint32_t>(std::bit_width(offset | 4U)) - 3;
  return {257 + 4 * extraBits + (offset >> extraBits), {offset & ((1U << extraBits) - 1), extraBits}};
}

struct BlockCodes {
  std::array<Code, kMostSymbols> symbols;
  std::array<Code, kDistanceSymbols> distances;
};

BlockCodes codesFor(std::span<const Token> tokens) {
  // Two tallies, because neighbouring tokens are often equal and would wait for each other.
  std::uint32_t values[2][kTokenValues] = {};
  std::uint32_t slots[2][kDistanceSymbols + 1] = {};
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    ++values[i % 2][valueOf(tokens[i])];
    ++slots[i % 2][distanceSlotOf(tokens[i])];
  }
  std::array<std::uint32_t, kMostSymbols> symbols{};
  std::array<std::uint32_t, kDistanceSymbols> distances{};
  symbols[kEndOfBlock] = 1;
  for (std::uint32_t v = 0; v < kTokenValues; ++v) symbols[symbolOf(v).symbol] += values[0][v] + values[1][v];
  for (std::uint32_t d = 0; d < kDistanceSymbols; ++d) distances[d] = slots[0][d + 1] + slots[1][d + 1];

  BlockCodes codes;
  makeHuffmanCode(symbols, kLongestCode, codes.symbols);
  makeHuffmanCode(distances, kLongestCode, codes.distances);
  return codes;
}

std::span<const Code> withoutUnusedEnd(std::span<const Code> codes) {
  while (codes.back().length == 0) codes = codes.first(codes.size() - 1);
  return codes;
}

// The lengths of a code, with runs of zeros abbreviated.
SymbolWithExtra* describe(std::span<const Code> codes, SymbolWithExtra* out) {
  for (std::size_t at = 0; at < codes.size();) {
    std::uint32_t zeros = 0;
    while (zeros < 138 && at + zeros < codes.size() && codes[at + zeros].length == 0) ++zeros;
    if (zeros < 3) {
      *out++ = {codes[at++].length};
    } else {
      *out++ = zeros < 11 ? SymbolWithExtra{17, {zeros - 3, 3}} : SymbolWithExtra{18, {zeros - 11, 7}};
      at += zeros;
    }
  }
  return out;
}

void putHeader(const BlockCodes& codes, bool last, BitStream& stream) {
  constexpr std::array<std::uint8_t, 19> kOrder{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};
  constexpr std::uint32_t kDynamicCodes = 2;
  const auto symbols = withoutUnusedEnd(codes.symbols);
  const auto distances = withoutUnusedEnd(codes.distances);
  std::array<SymbolWithExtra, kMostSymbols + kDistanceSymbols> storage;
  const std::span lengths(storage.data(), describe(distances, describe(symbols, storage.data())));

  std::array<std::uint32_t, kOrder.size()> counts{};
  std::array<Code, kOrder.size()> lengthCodes;
  for (const SymbolWithExtra& length : lengths) ++counts[length.symbol];
  makeHuffmanCode(counts, 7, lengthCodes);

  stream.put(last ? 1 : 0, 1);
  stream.put(kDynamicCodes, 2);
  stream.put(symbols.size() - 257, 5);
  stream.put(distances.size() - 1, 5);
  stream.put(kOrder.size() - 4, 4);
  for (const std::uint8_t symbol : kOrder) stream.put(lengthCodes[symbol].length, 3);
  for (const SymbolWithExtra& length : lengths) {
    stream.put(lengthCodes[length.symbol].bits, lengthCodes[length.symbol].length);
    stream.put(length.extra.bits, length.extra.length);
  }
}

// Literals and matches take the same path, so there is no branch to mispredict.
BitStream putTokens(std::span<const Token> tokens, const BlockCodes& codes, BitStream stream) {
  struct Distance {
    Code code;
    std::uint32_t lengthWithExtra = 0;
  };
  std::array<Code, kTokenValues> values;
  for (std::uint32_t value = 0; value < kTokenValues; ++value) {
    const auto [symbol, extra] = symbolOf(value);
    const Code code = codes.symbols[symbol];
    values[value] = {code.bits | extra.bits << code.length, code.length + extra.length};
  }
  std::array<Distance, kDistanceSymbols + 1> distances{};
  for (std::uint32_t symbol = 0; symbol < kDistanceSymbols; ++symbol) {
    distances[symbol + 1] = {codes.distances[symbol],
                             codes.distances[symbol].length + std::max(symbol / 2, 1U) - 1};
  }
  for (const Token token : tokens) {
    const Code value = values[valueOf(token)];
    const Distance& distance = distances[distanceSlotOf(token)];
    const std::uint64_t distanceBits = distance.code.bits | (token >> 15U) << distance.code.length;
    stream.put(value.bits | distanceBits << value.length, value.length + distance.lengthWithExtra);
  }
  stream.put(values[kEndOfBlock].bits, values[kEndOfBlock].length);
  return stream;
}

}  // namespace

void BlockWriter::write(std::span<const Token> tokens, bool last) {
  const BlockCodes codes = codesFor(tokens);
  BitStream stream{out_.room(kHeaderRoom + kTokenRoom * tokens.size()), pendingBits_, pendingCount_};
  putHeader(codes, last, stream);
  stream = putTokens(tokens, codes, stream);
  if (last) stream.put(0, (8 - stream.count) % 8);
  out_.commit(stream.at);
  pendingBits_ = stream.bits;
  pendingCount_ = stream.count;
}

}  // namespace sugi::render
