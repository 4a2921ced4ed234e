// Binary numbers in memory and in output.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "render/buffer.hpp"

namespace sugi::render {

static_assert(std::endian::native == std::endian::little,
              "words are loaded and stored with the low byte first");

constexpr std::size_t kWord = 8;
constexpr std::uint64_t kEveryByte = 0x0101010101010101;

constexpr bool isUniform(std::uint64_t word) { return word == std::rotl(word, 8); }

inline std::uint64_t loadWord(const void* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

inline void appendBigEndian(Buffer& out, std::uint64_t value, int bytes) {
  char* at = out.room(bytes);
  while (bytes-- > 0) *at++ = static_cast<char>(value >> (8 * bytes));
  out.commit(at);
}

inline void appendLittleEndian(Buffer& out, std::uint64_t value, int bytes) { out.append(&value, bytes); }

inline void patchBigEndian(Buffer& out, std::size_t at, std::uint64_t value, int bytes) {
  while (bytes-- > 0) out.data()[at++] = static_cast<char>(value >> (8 * bytes));
}

}  // namespace sugi::render
