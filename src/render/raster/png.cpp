// PNG: with a palette where that looks the same, else in true colour.

#include "render/compress/bytes.hpp"
#include "render/compress/checksum.hpp"
#include "render/compress/deflate.hpp"
#include "render/raster/colour_canvas.hpp"
#include "render/raster/indexed_canvas.hpp"
#include "render/raster/raster.hpp"

namespace sugi::render {
namespace {

enum class ColourType : std::uint8_t { Rgb = 2, Palette = 3, Rgba = 6 };

constexpr std::size_t kLongestChunk = 1U << 22U;  // some decoders refuse a chunk of more than 8 MB

void appendChunk(std::string_view type, std::string_view data, Buffer& out) {
  appendBigEndian(out, data.size(), 4);
  const std::size_t start = out.size();
  out << type << data;
  appendBigEndian(out, crc32(out.view().substr(start)), 4);
}

void appendPngHeader(const DisplayList& list, ColourType type, Buffer& out) {
  Buffer header;
  appendBigEndian(header, list.columns, 4);
  appendBigEndian(header, list.rows, 4);
  header << '\x08' << static_cast<char>(type) << std::string_view("\0\0\0", 3);
  out << "\x89PNG\r\n\x1a\n";
  appendChunk("IHDR", header.view(), out);
}

void appendPngPalette(std::span<const Pixel> palette, Buffer& out) {
  std::string colours;
  std::string alphas;
  for (const Pixel entry : palette) {
    const scene::Colour colour = colourOf(entry);
    colours +=
        {static_cast<char>(colour.red), static_cast<char>(colour.green), static_cast<char>(colour.blue)};
    alphas += static_cast<char>(colour.alpha);
  }
  appendChunk("PLTE", colours, out);
  alphas.resize(alphas.find_last_not_of('\xff') + 1);
  if (!alphas.empty()) appendChunk("tRNS", alphas, out);
}

void appendPngData(std::string_view data, Buffer& out) {
  for (std::size_t at = 0; at < data.size(); at += kLongestChunk)
    appendChunk("IDAT", data.substr(at, kLongestChunk), out);
  appendChunk("IEND", "", out);
}

// Writes nothing and returns false if a palette will not do.
bool writeIndexedPng(const DisplayList& list, PaintBudget& budget, Buffer& out) {
  IndexedCanvas canvas(list, list.background);
  if (!canvas.faithful()) return false;
  Buffer data;
  ZlibStream stream(data);
  const bool done = paintBands(list, canvas, budget, [&] {
    stream.addPixels(canvas.band());
    return canvas.faithful();
  });
  if (!done) return false;
  stream.finish();
  appendPngHeader(list, ColourType::Palette, out);
  appendPngPalette(canvas.palette(), out);
  appendPngData(data.view(), out);
  return true;
}

// PNG's filter "Up" turns all that is blank or upright into zeros.
class RowFilter {
 public:
  RowFilter(int columns, bool opaque) : channels_(opaque ? 3 : 4), above_(columns, kClearPixel) {}

  [[nodiscard]] std::size_t stride() const { return 1 + above_.size() * channels_; }

  // `out` holds stride() zeros.
  void apply(std::span<const Pixel> row, char* out) {
    constexpr char kUp = 2;
    *out++ = kUp;
    auto [pixel, above] = std::mismatch(row.begin(), row.end(), above_.begin());
    while (pixel != row.end()) {
      const auto now = bytesOf(*pixel);
      const auto before = bytesOf(*above);
      for (int c = 0; c < channels_; ++c)
        out[(pixel - row.begin()) * channels_ + c] = static_cast<char>(now[c] - before[c]);
      *above = *pixel;
      std::tie(pixel, above) = std::mismatch(pixel + 1, row.end(), above + 1);
    }
  }

 private:
  // Clear pixels are all zeros here, like the row before the first.
  static std::array<std::uint8_t, 4> bytesOf(Pixel pixel) {
    const bool plain = pixel == kClearPixel || alphaOf(pixel) == 255;
    return plain ? std::bit_cast<std::array<std::uint8_t, 4>>(pixel)
                 : std::bit_cast<std::array<std::uint8_t, 4>>(colourOf(pixel));
  }

  int channels_;
  std::vector<Pixel> above_;
};

void writeTrueColourPng(const DisplayList& list, PaintBudget& budget, Buffer& out) {
  const bool opaque = alphaOf(list.background) == 255;
  ColourCanvas canvas(list, list.background);
  RowFilter filter(list.columns, opaque);
  std::string filtered;
  Buffer data;
  ZlibStream stream(data);
  paintBands(list, canvas, budget, [&] {
    filtered.assign(filter.stride() * canvas.rows(), '\0');
    for (int row = 0; row < canvas.rows(); ++row)
      filter.apply(canvas.row(row), &filtered[row * filter.stride()]);
    stream.addPixels(filtered);
    return true;
  });
  stream.finish();
  appendPngHeader(list, opaque ? ColourType::Rgb : ColourType::Rgba, out);
  appendPngData(data.view(), out);
}

}  // namespace

void writePng(const scene::Scene& scene, const Context& context, Buffer& out) {
  PaintBudget budget(context);
  const DisplayList list(scene, context, budget);
  if (!writeIndexedPng(list, budget, out)) writeTrueColourPng(list, budget, out);
}

}  // namespace sugi::render
