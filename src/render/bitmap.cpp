#include "render/bitmap.hpp"

#include <cstring>
#include <memory>

#include "base/big_endian.hpp"
#include "base/image_info.hpp"
#include "render/compress/checksum.hpp"

// Zeroed memory, so that a file that ends early gives the same pixels every time.
#define STBI_MALLOC(size) std::calloc((size), 1)
#define STBI_REALLOC(memory, size) std::realloc((memory), (size))
#define STBI_FREE(memory) std::free(memory)
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

namespace sugi::render {
namespace {

constexpr std::int64_t kMostImagePixels = 64'000'000;  // of all the images of one drawing

// stb_image checks no sums, and would show damaged data as noise.
bool pngDataIsIntact(std::string_view bytes) {
  constexpr std::size_t kSignature = 8, kChunkFrame = 12;
  for (bytes.remove_prefix(kSignature); bytes.size() >= kChunkFrame;) {
    const std::size_t length = uint32At(bytes, 0);
    if (length > bytes.size() - kChunkFrame) return false;
    const std::string_view chunk = bytes.substr(4, 4 + length);
    if (chunk.starts_with("IEND")) break;
    if (chunk.starts_with("IDAT") && crc32(chunk) != uint32At(bytes, 8 + length)) return false;
    bytes.remove_prefix(kChunkFrame + length);
  }
  return true;
}

// stb_image takes the end of the file for the end of the frame.
bool gifFrameIsWhole(std::string_view bytes) {
  constexpr std::size_t kScreenFlags = 10, kHeader = 13, kDescriptor = 10;
  const auto paletteBytes = [&](std::size_t flagsAt) {
    const std::uint32_t flags = byteAt(bytes, flagsAt);
    return (flags & 0x80U) != 0 ? 6U << (flags & 7U) : 0U;
  };
  const auto pastBlocks = [&](std::size_t at) {
    while (byteAt(bytes, at) != 0) at += 1 + byteAt(bytes, at);
    return at + 1;
  };
  std::size_t at = kHeader + paletteBytes(kScreenFlags);
  while (byteAt(bytes, at) == '!') at = pastBlocks(at + 2);
  return pastBlocks(at + kDescriptor + paletteBytes(at + kDescriptor - 1) + 1) <= bytes.size();
}

// The decoder must also agree on the size, since that is what the limit was checked against.
bool isSound(std::string_view bytes, const ImageInfo& info) {
  if (info.kind == ImageKind::Png && !pngDataIsIntact(bytes)) return false;
  if (info.kind == ImageKind::Gif && !gifFrameIsWhole(bytes)) return false;
  int width = 0;
  int height = 0;
  stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                        &width, &height, nullptr);
  return width == info.pixelWidth && height == info.pixelHeight;
}

}  // namespace

const Bitmap* Bitmaps::find(const scene::Image& image) {
  const auto [entry, isNew] = byName_.try_emplace(image.name);
  if (isNew) entry->second = decode(image);
  return entry->second.pixels.empty() ? nullptr : &entry->second;
}

Bitmap Bitmaps::decode(const scene::Image& image) {
  const auto leaveOut = [&](const std::string& reason) {
    reporter_.flaw(imageLeftOut(image.name, reason));
    return Bitmap{};
  };
  const auto info = readImageInfo(image.bytes);
  if (!info) return leaveOut("it is not a PNG, JPEG or GIF file");
  if (info->kind == ImageKind::Svg) return leaveOut("only SVG output can show SVG images; convert it to PNG");
  const std::int64_t pixels = std::int64_t{info->pixelWidth} * info->pixelHeight;
  if (decodedPixels_ + pixels > kMostImagePixels) {
    return leaveOut("a drawing's images may have " + std::to_string(kMostImagePixels) + " pixels in all");
  }
  if (!isSound(image.bytes, *info)) return leaveOut("the file is damaged");
  decodedPixels_ += pixels;

  Bitmap bitmap;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(image.bytes.data()),
                            static_cast<int>(image.bytes.size()), &bitmap.width, &bitmap.height, nullptr,
                            STBI_rgb_alpha),
      stbi_image_free);
  if (!decoded || bitmap.width != info->pixelWidth || bitmap.height != info->pixelHeight) {
    return leaveOut("the file is damaged");
  }
  bitmap.pixels.resize(static_cast<std::size_t>(pixels));
  std::memcpy(static_cast<void*>(bitmap.pixels.data()), decoded.get(),
              bitmap.pixels.size() * sizeof(scene::Colour));
  if (info->jpegChannels == 1 || info->jpegChannels == 3) bitmap.plainJpeg = image.bytes;
  bitmap.jpegChannels = info->jpegChannels;
  return bitmap;
}

}  // namespace sugi::render
