#include "render/compress/deflate.hpp"

#include <algorithm>

#include "render/compress/bytes.hpp"
#include "render/compress/checksum.hpp"

namespace sugi::render {
namespace {

constexpr std::size_t kBlockTokens = 16384;
constexpr std::size_t kSpareTokens = 64;
constexpr std::size_t kWord = 8;
constexpr std::uint64_t kEveryByte = 0x0101010101010101;

constexpr std::uint32_t hashOf(std::uint64_t word, unsigned bytes, unsigned bits) {
  return static_cast<std::uint32_t>((word << (64 - 8 * bytes)) * 0x9e3779b97f4a7c15U >> (64 - bits));
}

constexpr std::size_t lowZeroBytes(std::uint64_t word) { return std::countr_zero(word) / 8U; }

// Reads up to a word beyond `most`.
std::uint32_t matchLength(const char* a, const char* b, std::size_t most) {
  std::size_t length = 0;
  for (; length < most; length += kWord) {
    if (const std::uint64_t difference = loadWord(a + length) ^ loadWord(b + length)) {
      length += lowZeroBytes(difference);
      break;
    }
  }
  return static_cast<std::uint32_t>(std::min(length, most));
}

// The first byte from `at` on that is not `byte`, or `limit`. Reads up to a word beyond `limit`.
const char* endOfRun(const char* at, const char* limit, char byte) {
  const std::uint64_t pattern = static_cast<unsigned char>(byte) * kEveryByte;
  const auto difference = [&](std::size_t word) { return loadWord(at + word * kWord) ^ pattern; };
  while (limit - at >= 32 && (difference(0) | difference(1) | difference(2) | difference(3)) == 0) at += 32;
  for (; at < limit; at += kWord) {
    if (difference(0) != 0) return std::min(limit, at + lowZeroBytes(difference(0)));
  }
  return limit;
}

}  // namespace

Deflater::Deflater(Buffer& out)
    : blocks_(out), tokens_(new Token[kBlockTokens + kSpareTokens]), next_(tokens_.get()) {}

inline Token* Deflater::endBlockIfFull(Token* next) {
  if (next < tokens_.get() + kBlockTokens) return next;
  blocks_.write({tokens_.get(), next}, false);
  return tokens_.get();
}

inline Token* Deflater::addRun(std::size_t length, char byte, Token* next) {
  for (; length > kLongestMatch; length -= kLongestMatch) {
    *next = runToken(kLongestMatch);
    next = endBlockIfFull(next + 1);
  }
  const bool isShort = length < kShortestMatch;
  next[1] = static_cast<unsigned char>(byte);
  next[0] = isShort ? next[1] : runToken(static_cast<std::uint32_t>(length));
  return next + (isShort ? length : 1);
}

void Deflater::addText(std::string_view bytes) {
  constexpr unsigned kLeastMatch = 5;
  const char* const start = bytes.data();
  const std::size_t limit = bytes.size() - std::min(bytes.size(), kWord);
  Token* next = next_;
  std::size_t at = 0;
  while (at < limit) {
    next = endBlockIfFull(next);
    const std::uint64_t word = loadWord(start + at);
    std::uint16_t& seen = lastSeen_[hashOf(word, kLeastMatch, kHashBits)];
    const std::uint32_t distance = static_cast<std::uint16_t>(at - seen);
    seen = static_cast<std::uint16_t>(at);
    const bool reaches = distance - 1 < std::min<std::size_t>(at, kWindow);
    if (reaches && lowZeroBytes(word ^ loadWord(start + at - distance)) >= kLeastMatch &&
        limit - at >= kLeastMatch) {
      const auto length =
          matchLength(start + at, start + at - distance, std::min<std::size_t>(limit - at, kLongestMatch));
      *next++ = matchToken(length, distance);
      at += length;
    } else {
      *next++ = word & 0xffU;
      ++at;
    }
  }
  for (; at < bytes.size(); ++at) *next++ = static_cast<unsigned char>(bytes[at]);
  next_ = endBlockIfFull(next);
}

void Deflater::addPixels(std::string_view bytes) {
  const char* const start = bytes.data();
  const char* const limit = start + (bytes.size() - std::min(bytes.size(), kWord));
  Token* next = next_;
  const char* at = start;
  while (at < limit) {
    next = endBlockIfFull(next);
    const std::uint64_t word = loadWord(at);
    const char byte = *at;
    if (lowZeroBytes(word ^ (word >> 8U)) >= 3) {
      *next++ = word & 0xffU;
      const char* end = endOfRun(at + 1, limit, byte);
      next = addRun(end - at - 1, byte, next);
      at = end;
      continue;
    }
    *next++ = word & 0xffU;
    ++at;
  }
  for (; at < start + bytes.size(); ++at) *next++ = static_cast<unsigned char>(*at);
  next_ = endBlockIfFull(next);
}

void Deflater::finish() { blocks_.write({tokens_.get(), next_}, true); }

ZlibStream::ZlibStream(Buffer& out) : out_(out), deflater_(out) { out << "\x78\x01"; }

void ZlibStream::addText(std::string_view bytes) {
  checksum_ = adler32(bytes, checksum_);
  deflater_.addText(bytes);
}

void ZlibStream::addPixels(std::string_view bytes) {
  checksum_ = adler32(bytes, checksum_);
  deflater_.addPixels(bytes);
}

void ZlibStream::finish() {
  deflater_.finish();
  appendBigEndian(out_, checksum_, 4);
}

void writeZlib(std::string_view text, Buffer& out) {
  ZlibStream stream(out);
  stream.addText(text);
  stream.finish();
}

void writeGzip(std::string_view text, Buffer& out) {
  out << std::string_view("\x1f\x8b\x08\0\0\0\0\0\0\xff", 10);  // no time, no system
  Deflater deflater(out);
  deflater.addText(text);
  deflater.finish();
  appendLittleEndian(out, crc32(text), 4);
  appendLittleEndian(out, text.size(), 4);
}

}  // namespace sugi::render
