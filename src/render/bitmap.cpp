#include "render/bitmap.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <optional>

#include "render/image_files.hpp"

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
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
// The inverse DCT of a damaged JPEG overflows. Its results are clamped to pixels and index nothing.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("signed-integer-overflow"))), apply_to = function)
#endif
#include <stb_image.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

namespace sugi::render {
namespace {

constexpr std::int64_t kMostPixels = 1 << 28;  // of one image, whose bytes stb_image counts in an int
constexpr const char* kDamaged = "the file is damaged";

// stb_image keeps the reason for each thread.
bool failedWith(std::string_view reason) {
  return stbi_failure_reason() != nullptr && stbi_failure_reason() == reason;
}

// The pixels that a PNG's data amounts to. Unpacking stops once they are more than `most`.
std::optional<std::int64_t> unpackedPixels(std::string_view file, int rows, std::int64_t most) {
  constexpr std::int64_t kPixelBytes = 4;
  constexpr std::int64_t kBestRatio = 1032;  // of deflate
  const std::optional<std::string> data = pngData(file);
  if (!data) return std::nullopt;
  const std::int64_t filterBytes = 2 * std::int64_t{rows} + 8;  // enough for interlaced rows
  const std::int64_t room = std::min(most * kPixelBytes + filterBytes, kBestRatio * std::ssize(*data));
  const std::unique_ptr<char[]> unpacked(new char[static_cast<std::size_t>(room)]);  // touched as it fills
  const int size = stbi_zlib_decode_buffer(unpacked.get(), static_cast<int>(room), data->data(),
                                           static_cast<int>(data->size()));
  if (size >= 0) return (size - filterBytes) / kPixelBytes;
  return failedWith("output buffer limit") ? std::optional(most + 1) : std::nullopt;
}

// The work of decoding, in pixels; nothing if the file is damaged.
std::optional<std::int64_t> pixelsToDecode(std::string_view file, const ImageInfo& info, std::int64_t most) {
  if (info.kind == ImageKind::Png) return unpackedPixels(file, info.pixelHeight, most);
  if (info.kind == ImageKind::Gif) return gifPixels(file);
  const std::optional<std::int64_t> passes = jpegPasses(file, info.jpegChannels, info.progressive);
  if (!passes) return std::nullopt;
  return std::int64_t{info.pixelWidth} * info.pixelHeight * *passes;
}

// The decoder must agree on the size, since that is what the limit was checked against.
bool load(std::string_view file, const ImageInfo& info, Bitmap& bitmap) {
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto size = static_cast<int>(file.size());
  const auto agrees = [&] { return bitmap.width == info.pixelWidth && bitmap.height == info.pixelHeight; };
  stbi_info_from_memory(bytes, size, &bitmap.width, &bitmap.height, nullptr);
  if (!agrees()) return false;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(bytes, size, &bitmap.width, &bitmap.height, nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (!decoded && failedWith("outofmem")) throw std::bad_alloc();
  if (!decoded || !agrees()) return false;
  bitmap.pixels.resize(static_cast<std::size_t>(bitmap.width) * static_cast<std::size_t>(bitmap.height));
  std::memcpy(static_cast<void*>(bitmap.pixels.data()), decoded.get(),
              bitmap.pixels.size() * sizeof(scene::Colour));
  if (info.jpegChannels == 1 || info.jpegChannels == 3) bitmap.plainJpeg = file;
  bitmap.jpegChannels = info.jpegChannels;
  bitmap.orientation = info.orientation;
  return true;
}

}  // namespace

const Bitmap& Bitmaps::decode(std::string_view file) {
  const auto [entry, isNew] = byFile_.try_emplace({file.data(), file.size()});
  if (isNew) entry->second.fault = decodeInto(entry->second, file);
  return entry->second;
}

const Bitmap* Bitmaps::find(const scene::Image& image, const Context& context) {
  const Key key{image.bytes.data(), image.bytes.size()};
  const Bitmaps& holder =
      context.decoded != nullptr && context.decoded->byFile_.contains(key) ? *context.decoded : *this;
  const auto known = holder.byFile_.find(key);
  if (known == holder.byFile_.end()) context.cancellation.poll();
  const Bitmap& bitmap = known != holder.byFile_.end() ? known->second : decode(image.bytes);
  if (bitmap.fault.empty()) return &bitmap;
  context.reporter.flaw(imageLeftOut(image.name, bitmap.fault));
  return nullptr;
}

std::string Bitmaps::decodeInto(Bitmap& bitmap, std::string_view file) {
  const auto info = readImageInfo(file);
  if (!info) return "it is not a PNG, JPEG or GIF file";
  if (info->kind == ImageKind::Svg) return "only SVG output can show SVG images; convert it to PNG";

  if (info->kind == ImageKind::WebP) return "only SVG output can show WebP images; convert it to PNG";
  if (const std::string_view coding = unusualJpegCoding(info->jpegFrame); !coding.empty())
    return "sugi cannot decode a JPEG with " + std::string(coding) +
           "; convert it to PNG or an ordinary JPEG";

  const auto beyond = [&](const char* cause) {
    return cause + beyondLimit(limit_, "pixels to decode for one drawing", "imagePixels");
  };
  const std::int64_t stated = std::int64_t{info->pixelWidth} * info->pixelHeight;
  if (stated > pixelsLeft_) return beyond("its size makes ");
  const std::optional<std::int64_t> work = pixelsToDecode(file, *info, std::min(pixelsLeft_, kMostPixels));
  const bool affordable = work && *work <= std::min(pixelsLeft_, kMostPixels);
  // Unpacking is work, even if it was in vain.
  if (info->kind == ImageKind::Png || affordable) pixelsLeft_ -= std::max(stated, work.value_or(0));
  if (!work) return kDamaged;
  if (!affordable) {
    return beyond(info->kind == ImageKind::Jpeg ? "its many scans make " : "what it unpacks to makes ");
  }
  return load(file, *info, bitmap) ? "" : kDamaged;
}

}  // namespace sugi::render
