// The kind and size of an image, read from the start of its file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sugi/geometry.hpp"

namespace sugi {

enum class ImageKind : std::uint8_t { Png, Jpeg, Gif, Svg };

struct ImageInfo {
  ImageKind kind = ImageKind::Png;
  Size size;           // in points; a pixel counts as 1/96 inch
  int pixelWidth = 0;  // 0 for SVG
  int pixelHeight = 0;
  int jpegChannels = 0;      // 0 for other kinds
  bool progressive = false;  // of a JPEG
};

// Empty if the bytes are of no known kind, or state no positive size.
std::optional<ImageInfo> readImageInfo(std::string_view bytes);

// The error for an image that exists but cannot be drawn.
std::string imageLeftOut(std::string_view name, std::string_view fault);

}  // namespace sugi
