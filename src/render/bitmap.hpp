// The pixels of a user's image.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/image_info.hpp"
#include "render/context.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<scene::Colour> pixels;  // row by row, as stored
  ImageOrientation orientation;
  std::string_view plainJpeg;  // the file, if it is a JPEG that PDF and PostScript take as it is
  int jpegChannels = 0;
  std::string fault;  // why there are no pixels, with the way out
};

// Decodes each file once, however often it is shown, and all of them within Limits::imagePixels.
// Files are told apart by their address, and must outlive this object.
class Bitmaps {
 public:
  explicit Bitmaps(const Limits& limits) : limit_(limits.imagePixels), pixelsLeft_(limits.imagePixels) {}

  const Bitmap& decode(std::string_view file);

  // Null, with an error, if the image cannot be decoded. Those of Context::decoded are not decoded again.
  const Bitmap* find(const scene::Image& image, const Context& context);

 private:
  using Key = std::pair<const void*, std::size_t>;

  std::string decodeInto(Bitmap& bitmap, std::string_view file);

  std::int64_t limit_;
  std::int64_t pixelsLeft_;
  std::map<Key, Bitmap> byFile_;
};

}  // namespace sugi::render
