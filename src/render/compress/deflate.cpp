#include "render/compress/deflate.hpp"

#include <algorithm>

#include "render/compress/bytes.hpp"
#include "render/compress/checksum.hpp"

namespace sugi::render {
namespace {

constexpr std::size_t kBlockTokens = 16384;
constexpr std::size_t kSpareTokens = 64;
constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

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

// The parts are large, since no match reaches from one into the next.
template <class Stream>
void addInParts(std::string_view text, Cancellation& cancellation, Stream& stream) {
  constexpr std::size_t kPartBytes = 2U << 20U;
  for (std::size_t at = 0; at < text.size(); at += kPartBytes) {
    const std::string_view part = text.substr(at, kPartBytes);
    cancellation.count(std::ssize(part));
    stream.addText(part);
  }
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

// Notes the position under the hash of its first bytes. Returns how far back the same bytes were seen, or 0.
template <unsigned kBytes>
std::uint32_t Deflater::findEarlier(const char* start, const char* at) {
  const auto position = static_cast<std::size_t>(at - start);
  const auto firstBytes = [](const char* bytes) { return loadWord(bytes) << (64 - 8 * kBytes); };
  std::uint16_t& seen = lastSeen_[firstBytes(at) * kGoldenRatio >> (64 - kHashBits)];
  const std::uint32_t apart = static_cast<std::uint16_t>(position - seen);
  seen = static_cast<std::uint16_t>(position);
  const std::uint32_t distance = apart <= std::min<std::size_t>(position, kWindow) ? apart : 0;
  return firstBytes(at - distance) == firstBytes(at) ? distance : 0;
}

// Greedy matching with one candidate. Pixels are cheap as literals, so only longer matches pay for them.
template <bool kPixels>
void Deflater::add(std::string_view bytes) {
  constexpr unsigned kHashedBytes = kPixels ? 8 : 5;
  const char* const start = bytes.data();
  const char* const end = start + bytes.size();
  const char* const limit = end - std::min(bytes.size(), kWord);  // so that whole words can be read
  Token* next = next_;
  const char* at = start;
  while (limit - at >= static_cast<std::ptrdiff_t>(kShortestMatch)) {
    next = endBlockIfFull(next);
    const auto byte = static_cast<unsigned char>(*at);
    *next = byte;
    if (kPixels && isUniform(loadWord(at))) {
      const int literals = at == start || at[-1] != *at ? 1 : 0;
      const char* const runEnd = endOfRun(at, limit, *at);
      next = addRun(runEnd - at - literals, *at, next + literals);
      at = runEnd;
    } else if (const std::uint32_t distance = findEarlier<kHashedBytes>(start, at)) {
      const auto length = matchLength(at, at - distance, std::min<std::size_t>(limit - at, kLongestMatch));
      *next++ = matchToken(length, distance);
      at += length;
    } else {
      ++next;
      ++at;
    }
  }
  for (; at < end; ++at) *next++ = static_cast<unsigned char>(*at);
  next_ = endBlockIfFull(next);
}

void Deflater::addText(std::string_view bytes) { add<false>(bytes); }

void Deflater::addPixels(std::string_view bytes) { add<true>(bytes); }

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

void writeZlib(std::string_view text, Cancellation& cancellation, Buffer& out) {
  ZlibStream stream(out);
  addInParts(text, cancellation, stream);
  stream.finish();
}

void writeGzip(std::string_view text, Cancellation& cancellation, Buffer& out) {
  out << std::string_view("\x1f\x8b\x08\0\0\0\0\0\0\xff", 10);  // no time, no system
  Deflater deflater(out);
  addInParts(text, cancellation, deflater);
  deflater.finish();
  appendLittleEndian(out, crc32(text), 4);
  appendLittleEndian(out, text.size(), 4);
}

}  // namespace sugi::render
