#include "render/image_files.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "base/big_endian.hpp"
#include "render/compress/checksum.hpp"

namespace sugi::render {
namespace {

// Follows GIF's LZW codes (Welch, 1984), and keeps only the length of each string.
class LzwCounter {
 public:
  explicit LzwCounter(std::uint32_t pixelBits) : clear_(1U << pixelBits), lengths_(clear_ + 2, 1) {}

  // False if the codes are invalid.
  bool add(std::uint32_t byte) {
    bits_ |= byte << bitCount_;
    for (bitCount_ += 8; !ended_ && bitCount_ >= codeBits();) {
      const std::uint32_t width = codeBits();
      const std::uint32_t code = bits_ & ((1U << width) - 1);
      bits_ >>= width;
      bitCount_ -= width;
      if (!take(code)) return false;
    }
    if (ended_) bits_ = bitCount_ = 0;
    return true;
  }

  [[nodiscard]] std::int64_t pixels() const { return pixels_; }

 private:
  static constexpr std::size_t kMostCodes = 4096;

  [[nodiscard]] std::uint32_t codeBits() const {
    return static_cast<std::uint32_t>(std::bit_width(std::min(lengths_.size(), kMostCodes - 1)));
  }

  bool take(std::uint32_t code) {
    if (code == clear_ || code == clear_ + 1) {
      lengths_.resize(clear_ + 2);
      previous_ = 0;
      ended_ = code != clear_;
      return true;
    }
    if (previous_ > 0 && lengths_.size() < kMostCodes) lengths_.push_back(previous_ + 1);
    if (code >= lengths_.size()) return false;
    previous_ = lengths_[code];
    pixels_ += previous_;
    return true;
  }

  std::uint32_t clear_;
  std::vector<int> lengths_;  // by code
  int previous_ = 0;          // the length of the last string; 0 after a clear code
  std::uint32_t bits_ = 0;
  std::uint32_t bitCount_ = 0;
  bool ended_ = false;
  std::int64_t pixels_ = 0;
};

// The place of its second byte. Stuffed bytes, fill and restart markers are passed over.
std::size_t nextJpegMarker(std::string_view file, std::size_t from) {
  for (std::size_t at = file.find('\xff', from); at < file.size(); at = file.find('\xff', at + 1)) {
    const std::uint32_t code = byteAt(file, at + 1);
    if (code != 0 && code != 0xff && (code < 0xd0 || code > 0xd7)) return at + 1;
  }
  return file.size();
}

// stb_image 2.27 writes past its arrays for a table of more than 256 codes.
bool huffmanTablesFit(std::string_view tables) {
  constexpr std::size_t kHeader = 17, kMostCodes = 256;
  while (!tables.empty()) {
    std::size_t codes = 0;
    for (std::size_t at = 1; at < kHeader; ++at) codes += byteAt(tables, at);
    if (codes > kMostCodes || kHeader + codes > tables.size()) return false;
    tables.remove_prefix(kHeader + codes);
  }
  return true;
}

}  // namespace

std::optional<std::string> pngData(std::string_view file) {
  constexpr std::size_t kSignature = 8, kChunkFrame = 12;
  std::string data;
  for (file.remove_prefix(kSignature); file.size() >= 8;) {
    if (file.substr(4).starts_with("IEND")) return data;
    const std::size_t length = uint32At(file, 0);
    if (file.size() < kChunkFrame || length > file.size() - kChunkFrame) break;
    const std::string_view chunk = file.substr(4, 4 + length);
    if (chunk.starts_with("CgBI")) return std::nullopt;  // stb_image would unpack the data another way
    if (chunk.starts_with("IDAT")) {
      if (crc32(chunk) != uint32At(file, 8 + length)) return std::nullopt;
      data += chunk.substr(4);
    }
    file.remove_prefix(kChunkFrame + length);
  }
  return std::nullopt;
}

std::optional<std::int64_t> jpegPasses(std::string_view file, int channels, bool progressive) {
  constexpr std::uint32_t kHuffmanTables = 0xc4, kEnd = 0xd9, kScan = 0xda;
  constexpr std::int64_t kProgressiveScans = 6;  // for each channel; libjpeg writes no more
  std::int64_t scans = 0;
  for (std::size_t at = nextJpegMarker(file, 2); at < file.size() && byteAt(file, at) != kEnd;) {
    const std::size_t length = uint16At(file, at + 1);
    if (length < 2 || at + 1 + length > file.size()) return std::nullopt;
    const std::string_view body = file.substr(at + 3, length - 2);
    if (byteAt(file, at) == kHuffmanTables && !huffmanTablesFit(body)) return std::nullopt;
    if (byteAt(file, at) == kScan) scans += byteAt(body, 0);
    at = nextJpegMarker(file, at + 1 + length);
  }
  const std::int64_t usual = std::clamp(channels, 1, 4) * (progressive ? kProgressiveScans : 1);
  return std::max<std::int64_t>((scans + usual - 1) / usual, 1);
}

std::string_view unusualJpegCoding(std::string_view frame) {
  const std::uint32_t process = byteAt(frame, 1) & 15U;
  if (process > 8) return "arithmetic coding";
  if (process > 4) return "hierarchical coding";
  if (process == 3) return "lossless coding";
  if (byteAt(frame, 4) == 12) return "12 bits a sample";
  const std::uint32_t channels = byteAt(frame, 9);
  if (channels == 2 || channels > 4) return "this number of channels";
  for (const unsigned shift : {0U, 4U}) {
    const auto factor = [&](std::uint32_t channel) { return byteAt(frame, 11 + 3 * channel) >> shift & 15U; };
    std::uint32_t most = 0;
    for (std::uint32_t channel = 0; channel < channels; ++channel) most = std::max(most, factor(channel));
    for (std::uint32_t channel = 0; channel < channels && most <= 4; ++channel) {
      if (factor(channel) != 0 && most % factor(channel) != 0) return "fractional subsampling";
    }
  }
  return {};
}

std::optional<std::int64_t> gifPixels(std::string_view file) {
  constexpr std::size_t kScreenFlags = 10, kHeader = 13, kDescriptor = 10;
  const auto paletteBytes = [&](std::size_t flagsAt) {
    const std::uint32_t flags = byteAt(file, flagsAt);
    return (flags & 0x80U) != 0 ? 6U << (flags & 7U) : 0U;
  };
  std::size_t at = kHeader + paletteBytes(kScreenFlags);
  for (; byteAt(file, at) == '!'; ++at) {
    constexpr std::uint32_t kControl = 0xf9, kControlBytes = 4;
    // Past such a block stb_image would read on in another place.
    if (byteAt(file, at + 1) == kControl && byteAt(file, at + 2) != kControlBytes) return std::nullopt;
    for (at += 2; byteAt(file, at) != 0;) at += 1 + byteAt(file, at);
  }
  at += kDescriptor + paletteBytes(at + kDescriptor - 1);
  const std::uint32_t pixelBits = byteAt(file, at++);
  if (pixelBits < 2 || pixelBits > 8) return std::nullopt;

  LzwCounter counter(pixelBits);
  for (; byteAt(file, at) != 0; at += 1 + byteAt(file, at)) {
    for (const char byte : file.substr(at + 1, byteAt(file, at))) {
      if (!counter.add(static_cast<unsigned char>(byte))) return std::nullopt;
    }
  }
  if (at >= file.size()) return std::nullopt;
  return counter.pixels();
}

}  // namespace sugi::render
