// JPEG through stb_image_write, which takes only whole pictures. Each band is therefore encoded as a picture
// of its own, and their data are joined with restart markers.

#include <string>

#include "base/big_endian.hpp"
#include "render/compress/bytes.hpp"
#include "render/raster/colour_canvas.hpp"
#include "render/raster/raster.hpp"

#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace sugi::render {
namespace {

constexpr int kJpegQuality = 91;  // above 90 stb keeps colour at full resolution, in blocks of 8 by 8
constexpr int kJpegBlock = 8;
constexpr int kLongestJpegSide = 65500;
constexpr std::uint32_t kFrameMarker = 0xffc0;
constexpr std::uint32_t kScanMarker = 0xffda;

void encodeBand(const ColourCanvas& canvas, int columns, Buffer& file) {
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<Buffer*>(to)->append(bytes, count);
  };
  file.truncate(0);
  stbi_write_jpg_to_func(append, &file, columns, canvas.rows(), sizeof(Pixel), canvas.band().data(),
                         kJpegQuality);
}

std::size_t endOfSegment(std::string_view file, std::size_t at) { return at + 2 + uint16At(file, at + 2); }

std::size_t findSegment(std::string_view file, std::uint32_t marker) {
  std::size_t at = 2;
  while (uint16At(file, at) != marker) at = endOfSegment(file, at);
  return at;
}

// The first band's, with the whole picture's height and a restart after each band.
void appendJpegHeader(std::string_view file, const DisplayList& list, Buffer& out) {
  const std::size_t start = out.size();
  const std::size_t scan = findSegment(file, kScanMarker);
  out << file.substr(0, scan);
  patchBigEndian(out, start + findSegment(file, kFrameMarker) + 5, list.rows, 2);
  appendBigEndian(out, 0xffdd0004, 4);
  appendBigEndian(out, (list.columns + kJpegBlock - 1) / kJpegBlock * (bandHeight(list) / kJpegBlock), 2);
  out << file.substr(scan, endOfSegment(file, scan) - scan);
}

}  // namespace

void writeJpeg(const scene::Scene& scene, const Context& context, Buffer& out) {
  PaintBudget budget(context);
  const DisplayList list(scene, context, budget);
  list.requireSides(kLongestJpegSide, "JPEG");
  ColourCanvas canvas(list, blended(kWhitePixel, list.background, kFullCover));
  Buffer band;
  int restarts = 0;
  paintBands(list, canvas, budget, [&] {
    encodeBand(canvas, list.columns, band);
    const std::string_view file = band.view();
    if (canvas.top() == 0) {
      appendJpegHeader(file, list, out);
    } else {
      appendBigEndian(out, 0xffd0 + restarts++ % 8, 2);
    }
    const std::size_t data = endOfSegment(file, findSegment(file, kScanMarker));
    out << file.substr(data, file.size() - 2 - data);
    return true;
  });
  out << "\xff\xd9";
}

}  // namespace sugi::render
