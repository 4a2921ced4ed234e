#include "base/image_info.hpp"

#include <algorithm>

#include "base/big_endian.hpp"
#include "base/decimal.hpp"
#include "base/diagnostics.hpp"

namespace sugi {
namespace {

constexpr double kPointsPerPixel = 0.75;
constexpr std::uint32_t kLongestSide = 1U << 24U;  // pixels; anything longer is a damaged header
constexpr std::string_view kXmlSpace = " \t\r\n";
constexpr std::size_t kNotFound = std::string_view::npos;

struct Unit {
  std::string_view name;
  double points;
};

constexpr Unit kUnits[] = {{"", kPointsPerPixel}, {"px", kPointsPerPixel}, {"pt", 1}, {"pc", 12}, {"in", 72},
                           {"cm", 72 / 2.54},     {"mm", 72 / 25.4},       {"em", 12}};

std::optional<ImageInfo> rasterInfo(ImageKind kind, std::uint32_t width, std::uint32_t height) {
  if (width == 0 || height == 0 || width > kLongestSide || height > kLongestSide) return std::nullopt;
  return ImageInfo{kind,
                   {width * kPointsPerPixel, height * kPointsPerPixel},
                   static_cast<int>(width),
                   static_cast<int>(height)};
}

std::uint32_t littleEndianAt(std::string_view bytes, std::uint64_t at, unsigned count) {
  std::uint32_t value = 0;
  while (count-- > 0) value = value << 8U | byteAt(bytes, at + count);
  return value;
}

// EXIF is laid out as a TIFF file, whose first directory has the tag.
void orient(ImageInfo& info, std::string_view tiff) {
  constexpr std::uint32_t kOrientationTag = 0x112, kEntryBytes = 12;
  const auto numberAt = [&](std::uint64_t at, unsigned count) {
    return tiff.starts_with("II") ? littleEndianAt(tiff, at, count) : uint32At(tiff, at) >> (32 - 8 * count);
  };
  const std::uint64_t directory = numberAt(4, 4);
  for (std::uint32_t i = 0; i < numberAt(directory, 2); ++i) {
    const std::uint64_t entry = directory + 2 + kEntryBytes * i;
    const std::uint32_t value = numberAt(entry + 8, 2);
    if (numberAt(entry, 2) != kOrientationTag || value > 8) continue;
    info.orientation = {value >= 5, value == 2 || value == 3 || value >= 7,
                        value == 3 || value == 4 || value == 6 || value == 7};
    if (info.orientation.transposed) std::swap(info.size.width, info.size.height);
    return;
  }
}

std::optional<ImageInfo> pngInfo(std::string_view bytes) {
  constexpr std::uint64_t kSignature = 8, kChunkFrame = 12;
  if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") return std::nullopt;
  auto info = rasterInfo(ImageKind::Png, uint32At(bytes, 16), uint32At(bytes, 20));
  for (bytes.remove_prefix(kSignature); info && kChunkFrame + uint32At(bytes, 0) <= bytes.size();) {
    const std::string_view chunk = bytes.substr(0, kChunkFrame + uint32At(bytes, 0));
    if (chunk.substr(4, 4) == "IDAT") break;  // browsers look no further
    if (chunk.substr(4, 4) == "eXIf") {
      info->exif = chunk;
      orient(*info, chunk.substr(8));
      break;
    }
    bytes.remove_prefix(chunk.size());
  }
  return info;
}

std::optional<ImageInfo> gifInfo(std::string_view bytes) {
  if (bytes.size() < 10) return std::nullopt;
  return rasterInfo(ImageKind::Gif, littleEndianAt(bytes, 6, 2), littleEndianAt(bytes, 8, 2));
}

std::optional<ImageInfo> jpegInfo(std::string_view bytes) {
  constexpr std::size_t kExifHeader = 10;
  std::string_view exif;
  for (std::size_t at = 2; at + 9 <= bytes.size() && byteAt(bytes, at) == 0xff;) {
    const std::uint32_t marker = byteAt(bytes, at + 1);
    const bool startsFrame = marker >> 4U == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
    if (startsFrame) {
      auto info = rasterInfo(ImageKind::Jpeg, uint16At(bytes, at + 7), uint16At(bytes, at + 5));
      if (!info) return info;
      info->jpegFrame = bytes.substr(at);
      info->jpegChannels = static_cast<int>(byteAt(bytes, at + 9));
      info->progressive = marker == 0xc2;
      info->exif = exif;
      if (!exif.empty()) orient(*info, exif.substr(kExifHeader));
      return info;
    }
    const std::string_view segment = bytes.substr(at, marker == 0xff ? 1 : 2 + uint16At(bytes, at + 2));
    if (marker == 0xe1 && exif.empty() && segment.size() > kExifHeader && segment.substr(4, 4) == "Exif")
      exif = segment;
    at += segment.size();
  }
  return std::nullopt;
}

// The first chunk is a lossy picture, a lossless one, or the header of the extended format (RFC 9649).
std::optional<ImageInfo> webPInfo(std::string_view chunk) {
  constexpr std::uint32_t kSide = 0x3fff;
  if (chunk.starts_with("VP8L") && chunk.size() >= 13) {
    const std::uint32_t sides = littleEndianAt(chunk, 9, 4);
    return rasterInfo(ImageKind::WebP, (sides & kSide) + 1, (sides >> 14U & kSide) + 1);
  }
  if (chunk.size() < 18) return std::nullopt;
  if (chunk.starts_with("VP8X"))
    return rasterInfo(ImageKind::WebP, littleEndianAt(chunk, 12, 3) + 1, littleEndianAt(chunk, 15, 3) + 1);
  if (!chunk.starts_with("VP8 ")) return std::nullopt;
  return rasterInfo(ImageKind::WebP, littleEndianAt(chunk, 14, 2) & kSide,
                    littleEndianAt(chunk, 16, 2) & kSide);
}

void skipAny(std::string_view& text, std::string_view letters) {
  text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
}

void skipPast(std::string_view& text, std::string_view end) {
  const std::size_t at = text.find(end);
  text.remove_prefix(at == kNotFound ? text.size() : at + end.size());
}

// The sign is dropped, since only sizes are read.
double takeMagnitude(std::string_view& text) {
  skipAny(text, " \t\r\n,+-");
  return takeDecimal(text).value_or(0);
}

// 0 for a percentage, which says nothing of the picture's own size.
double svgLength(std::string_view value) {
  const double number = takeMagnitude(value);
  value = value.substr(0, value.find_first_of(kXmlSpace));
  for (const Unit& unit : kUnits) {
    if (value == unit.name) return number * unit.points;
  }
  return 0;
}

Size viewBoxSize(std::string_view value) {
  takeMagnitude(value);
  takeMagnitude(value);
  const double width = takeMagnitude(value);
  return {width * kPointsPerPixel, takeMagnitude(value) * kPointsPerPixel};
}

// What follows "<svg", if that is the root element.
std::optional<std::string_view> svgRoot(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  for (skipAny(text, kXmlSpace); text.starts_with("<!") || text.starts_with("<?");
       skipAny(text, " \t\r\n]>")) {
    if (text.starts_with("<!--")) {
      skipPast(text, "-->");
    } else {
      text.remove_prefix(std::min(text.find_first_of("[>"), text.size() - 1) + 1);
    }
  }
  if (!text.starts_with("<svg")) return std::nullopt;
  return text.substr(4);
}

std::optional<ImageInfo> svgInfo(std::string_view rest) {
  Size size;
  Size view;
  for (skipAny(rest, kXmlSpace); !rest.empty() && rest.front() != '>' && rest.front() != '/';
       skipAny(rest, kXmlSpace)) {
    const std::string_view name = rest.substr(0, rest.find_first_of("= \t\r\n"));
    const std::size_t open = rest.find_first_of("\"'");
    const std::size_t close = open == kNotFound ? kNotFound : rest.find(rest[open], open + 1);
    if (close == kNotFound) return std::nullopt;
    const std::string_view value = rest.substr(open + 1, close - open - 1);
    if (name == "width") size.width = svgLength(value);
    if (name == "height") size.height = svgLength(value);
    if (name == "viewBox") view = viewBoxSize(value);
    rest.remove_prefix(close + 1);
  }
  if (view.width > 0 && view.height > 0) {
    if (size.width == 0) size.width = size.height == 0 ? view.width : size.height * view.width / view.height;
    if (size.height == 0) size.height = size.width * view.height / view.width;
  }
  const auto isSane = [](double side) { return side > 0 && side <= kLongestSide; };
  if (!isSane(size.width) || !isSane(size.height)) return std::nullopt;
  return ImageInfo{ImageKind::Svg, size};
}

}  // namespace

std::optional<ImageInfo> readImageInfo(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1a\n")) return pngInfo(bytes);
  if (bytes.starts_with("\xff\xd8")) return jpegInfo(bytes);
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return gifInfo(bytes);
  if (bytes.starts_with("RIFF") && uint32At(bytes, 8) == uint32At("WEBP", 0))
    return webPInfo(bytes.substr(12));
  if (const auto root = svgRoot(bytes)) return svgInfo(*root);
  return std::nullopt;
}

std::string imageLeftOut(std::string_view name, std::string_view fault) {
  return "the image " + quoted(name) + " is left out: " + std::string(fault);
}

}  // namespace sugi
