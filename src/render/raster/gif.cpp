// GIF. Its transparency is all or nothing, so the picture is painted on white, and where the background is
// clear, so are the pixels that stayed white.

#include <algorithm>

#include "render/compress/bytes.hpp"
#include "render/raster/colour_canvas.hpp"
#include "render/raster/indexed_canvas.hpp"
#include "render/raster/raster.hpp"

namespace sugi::render {
namespace {

constexpr int kLongestGifSide = 65535;
constexpr int kCubeSide = 6;

// Welch (1984), with GIF's growing codes.
class LzwEncoder {
 public:
  LzwEncoder() : longer_(kMostCodes * 256) { put(kClear); }

  void add(std::uint8_t index) {
    if (string_ == kEnd) {
      string_ = index;
      return;
    }
    const std::uint32_t slot = index * kMostCodes + string_;
    if (longer_[slot] != 0) {
      string_ = longer_[slot];
      return;
    }
    put(string_);
    string_ = index;
    longer_[slot] = static_cast<std::uint16_t>(nextCode());
    slots_.push_back(slot);
    if (nextCode() < kMostCodes) return;
    put(kClear);
    for (const std::uint32_t used : slots_) longer_[used] = 0;
    slots_.clear();
  }

  std::string_view finish() {
    put(string_);
    slots_.push_back(0);  // the decoder widens its codes as if another string followed
    put(kEnd);
    if (pendingCount_ > 0) bytes_ += static_cast<char>(pendingBits_);
    return bytes_;
  }

 private:
  static constexpr std::uint32_t kClear = 256;
  static constexpr std::uint32_t kEnd = 257;
  static constexpr std::uint32_t kMostCodes = 4096;

  [[nodiscard]] std::uint32_t nextCode() const {
    return kEnd + 1 + static_cast<std::uint32_t>(slots_.size());
  }

  void put(std::uint32_t code) {
    pendingBits_ |= code << pendingCount_;
    pendingCount_ += std::bit_width(nextCode() - 1);
    for (; pendingCount_ >= 8; pendingCount_ -= 8, pendingBits_ >>= 8U)
      bytes_ += static_cast<char>(pendingBits_);
  }

  std::vector<std::uint16_t> longer_;  // by next index and string: the code of the two together
  std::vector<std::uint32_t> slots_;   // those in use
  std::uint32_t string_ = kEnd;
  std::uint32_t pendingBits_ = 0;
  unsigned pendingCount_ = 0;
  std::string bytes_;
};

void appendGif(const DisplayList& list, std::span<const Pixel> palette, std::string_view codes, Buffer& out) {
  const auto appendSize = [&] {
    appendLittleEndian(out, list.columns, 2);
    appendLittleEndian(out, list.rows, 2);
  };
  out << "GIF89a";
  appendSize();
  out << std::string_view("\xf7\0\0", 3);  // a palette of 256 follows
  for (std::size_t entry = 0; entry < 256; ++entry)
    appendLittleEndian(out, entry < palette.size() ? palette[entry] : 0, 3);
  if (list.background == kClearPixel)
    out << std::string_view("\x21\xf9\x04\x01\0\0\0\0", 8);  // entry 0 is clear
  out << std::string_view("\x2c\0\0\0\0", 5);
  appendSize();
  out << '\0' << '\x08';
  for (std::size_t at = 0; at < codes.size(); at += 255) {
    const std::string_view block = codes.substr(at, 255);
    out << static_cast<char>(block.size()) << block;
  }
  out << '\0' << ';';
}

bool writeIndexedGif(const DisplayList& list, Pixel background, PaintBudget& budget, Buffer& out) {
  IndexedCanvas canvas(list, background);
  if (!canvas.faithful()) return false;
  LzwEncoder encoder;
  const bool done = paintBands(list, canvas, budget, [&] {
    for (std::string_view rest = canvas.band(); !rest.empty(); rest.remove_prefix(1 + list.columns)) {
      for (const char index : rest.substr(1, list.columns)) encoder.add(static_cast<std::uint8_t>(index));
    }
    return canvas.faithful();
  });
  if (done) appendGif(list, canvas.palette(), encoder.finish(), out);
  return done;
}

// Ordered dithering (Bayer, 1973) to a cube of colours, which follows the background in the palette.
std::uint8_t ditheredIndex(Pixel pixel, int x, int y) {
  constexpr int kThresholds[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
  int index = 0;
  for (unsigned channel = 0; channel < 3; ++channel) {
    index = index * kCubeSide +
            (channelOf(pixel, channel) * (kCubeSide - 1) + 16 * kThresholds[y % 4][x % 4] + 8) / 255;
  }
  return static_cast<std::uint8_t>(1 + index);
}

void writeDitheredGif(const DisplayList& list, Pixel background, PaintBudget& budget, Buffer& out) {
  constexpr Pixel kStep = 255 / (kCubeSide - 1);
  std::vector<Pixel> palette{background};
  for (Pixel i = 0; i < kCubeSide * kCubeSide * kCubeSide; ++i) {
    palette.push_back(
        kStep * (i / kCubeSide / kCubeSide | (i / kCubeSide % kCubeSide) << 8U | (i % kCubeSide) << 16U));
  }
  ColourCanvas canvas(list, background);
  LzwEncoder encoder;
  paintBands(list, canvas, budget, [&] {
    for (int y = 0; y < canvas.rows(); ++y) {
      const std::span<const Pixel> row = canvas.row(y);
      for (int x = 0; x < list.columns; ++x)
        encoder.add(row[x] == background ? 0 : ditheredIndex(row[x], x, y));
    }
    return true;
  });
  appendGif(list, palette, encoder.finish(), out);
}

}  // namespace

void writeGif(const scene::Scene& scene, const Context& context, Buffer& out) {
  PaintBudget budget(context);
  const DisplayList list(scene, context, budget);
  list.requireSides(kLongestGifSide, "GIF");
  const Pixel background = blended(kWhitePixel, list.background, kFullCover);
  if (!writeIndexedGif(list, background, budget, out)) writeDitheredGif(list, background, budget, out);
}

}  // namespace sugi::render
