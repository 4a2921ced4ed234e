// The pixels of a user's image.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/diagnostics.hpp"
#include "scene/scene.hpp"

namespace sugi::render {

struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<scene::Colour> pixels;  // row by row from the top
  std::string_view plainJpeg;         // the file, if it is a JPEG that PDF and PostScript take as it is
  int jpegChannels = 0;
};

// Decodes each file once, however often it is shown.
class Bitmaps {
 public:
  explicit Bitmaps(Reporter& reporter) : reporter_(reporter) {}

  // Null, with a warning, if the image cannot be decoded. The bitmap lasts as long as this object.
  const Bitmap* find(const scene::Image& image);

 private:
  Bitmap decode(const scene::Image& image);

  Reporter& reporter_;
  std::map<std::string_view, Bitmap> byName_;
  std::int64_t decodedPixels_ = 0;
};

}  // namespace sugi::render
