// The kind and size of an image, read from the start of its file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sugi/geometry.hpp"

namespace sugi {

enum class ImageKind : std::uint8_t { Png, Jpeg, Gif, WebP, Svg };

// How the stored pixels are turned to be shown, as EXIF says. Points are shares of the width and height, from
// the top left.
struct ImageOrientation {
  bool transposed = false;
  bool flipsX = false;  // these two are about the stored axes
  bool flipsY = false;

  [[nodiscard]] constexpr Point storedAt(Point shown) const {
    return flipped(transposed ? Point{shown.y, shown.x} : shown);
  }

  [[nodiscard]] constexpr Point shownAt(Point stored) const {
    const Point point = flipped(stored);
    return transposed ? Point{point.y, point.x} : point;
  }

  [[nodiscard]] constexpr Point flipped(Point point) const {
    return {flipsX ? 1 - point.x : point.x, flipsY ? 1 - point.y : point.y};
  }
};

struct ImageInfo {
  ImageKind kind = ImageKind::Png;
  Size size;           // as shown, in points; a pixel counts as 1/96 inch
  int pixelWidth = 0;  // as stored; 0 for SVG
  int pixelHeight = 0;
  ImageOrientation orientation{};
  std::string_view exif{};       // the whole segment or chunk that holds it
  std::string_view jpegFrame{};  // the file from the frame header's marker on
  int jpegChannels = 0;          // 0 for other kinds
  bool progressive = false;      // of a JPEG
};

// Empty if the bytes are of no known kind, or state no positive size.
std::optional<ImageInfo> readImageInfo(std::string_view bytes);

// The error for an image that exists but cannot be drawn.
std::string imageLeftOut(std::string_view name, std::string_view fault);

}  // namespace sugi
