#include "render/compress/checksum.hpp"

#include <array>

#include "render/compress/bytes.hpp"

namespace sugi::render {
namespace {

// Slicing by eight (Kounavis and Berry, 2005): table n holds the remainder of a byte followed by n zeros.
constexpr auto kCrcTables = [] {
  std::array<std::array<std::uint32_t, 256>, 8> tables{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1U) ^ ((remainder & 1U) * 0xedb88320U);
      table[byte] = remainder;
    }
  }
  return tables;
}();

constexpr std::uint32_t kAdlerModulus = 65521;
constexpr std::uint32_t kAdlerLanes = 32;
constexpr std::uint32_t kAdlerSteps = 16;  // few enough for sums of 16 bits
constexpr std::uint32_t kAdlerBlock = kAdlerLanes * kAdlerSteps;

struct BlockSums {
  std::uint32_t plain = 0;
  std::uint32_t weighted = 0;  // each byte times its distance from the end
};

// In lanes, so that the compiler uses vector instructions.
BlockSums sumBlock(const unsigned char* bytes) {
  std::uint16_t plain[kAdlerLanes] = {};
  std::uint16_t earlier[kAdlerLanes] = {};
  for (std::uint32_t step = 0; step < kAdlerSteps; ++step, bytes += kAdlerLanes) {
    for (std::uint32_t lane = 0; lane < kAdlerLanes; ++lane) {
      earlier[lane] += plain[lane];
      plain[lane] += bytes[lane];
    }
  }
  BlockSums sums;
  for (std::uint32_t lane = 0; lane < kAdlerLanes; ++lane) {
    sums.plain += plain[lane];
    sums.weighted += earlier[lane] * kAdlerLanes + plain[lane] * (kAdlerLanes - lane);
  }
  return sums;
}

}  // namespace

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t remainder = 0xffffffff;
  for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
    const std::uint64_t word = loadWord(bytes.data()) ^ remainder;
    remainder = 0;
    for (unsigned byte = 0; byte < 8; ++byte) remainder ^= kCrcTables[7 - byte][(word >> (8 * byte)) & 0xffU];
  }
  for (const unsigned char byte : bytes)
    remainder = (remainder >> 8U) ^ kCrcTables[0][(remainder ^ byte) & 0xffU];
  return ~remainder;
}

std::uint32_t adler32(std::string_view bytes, std::uint32_t sum) {
  std::uint32_t low = sum & 0xffffU;
  std::uint32_t high = sum >> 16U;
  for (; bytes.size() >= kAdlerBlock; bytes.remove_prefix(kAdlerBlock)) {
    const BlockSums block = sumBlock(reinterpret_cast<const unsigned char*>(bytes.data()));
    high = (high + low * kAdlerBlock + block.weighted) % kAdlerModulus;
    low = (low + block.plain) % kAdlerModulus;
  }
  for (const unsigned char byte : bytes) {
    low += byte;
    high += low;
  }
  return (high % kAdlerModulus) << 16U | low % kAdlerModulus;
}

}  // namespace sugi::render
