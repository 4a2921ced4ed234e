#include "render/svg/embedded_images.hpp"

#include <map>

#include "base/big_endian.hpp"
#include "render/image_placement.hpp"
#include "render/svg/fingerprint.hpp"

namespace sugi::render::svg {
namespace {

// In the order of ImageKind.
constexpr std::string_view kMediaTypes[] = {"png", "jpeg", "gif", "webp", "svg+xml"};

// Of a definition. Its uses scale it, so only its proportions count.
Size storedSize(const ImageInfo& info) {
  if (info.kind != ImageKind::Svg) return {1.0 * info.pixelWidth, 1.0 * info.pixelHeight};
  return {std::max(info.size.width, 1.0) * 4 / 3, std::max(info.size.height, 1.0) * 4 / 3};
}

void writeBase64(std::string_view bytes, Cancellation& cancellation, Buffer& out) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    cancellation.count();
    const std::uint32_t group = uint32At(bytes, at);
    for (unsigned digit = 0; digit < 4; ++digit)
      out.put(at + digit > bytes.size() ? '=' : kDigits[group >> (26 - 6 * digit) & 63U]);
  }
}

}  // namespace

EmbeddedImages::EmbeddedImages(const scene::Scene& scene, Cancellation& cancellation) {
  std::map<const void*, int> known;  // images with the same bytes share them
  for (const scene::Image& image : scene.images) {
    const auto [entry, isNew] = known.try_emplace(image.bytes.data(), sizeOf(files_));
    fileOfImage_.push_back(entry->second);
    if (!isNew) continue;
    cancellation.count(std::ssize(image.bytes));
    Fingerprint print;
    for (std::size_t at = 0; at < image.bytes.size(); at += 4) print.add(uint32At(image.bytes, at));
    files_.push_back({image.bytes, readImageInfo(image.bytes).value_or(ImageInfo{}),
                      print.name() + '_' + std::to_string(files_.size())});
  }
}

// Viewers differ on whether they follow EXIF, so it is left out, and the uses turn the image.
void EmbeddedImages::writeDefinitions(Cancellation& cancellation, Buffer& out) const {
  if (files_.empty()) return;
  out << "<defs>\n";
  for (const File& file : files_) {
    std::string bytes(file.bytes);
    if (!file.info.exif.empty())
      bytes.erase(file.info.exif.data() - file.bytes.data(), file.info.exif.size());
    const Size size = storedSize(file.info);
    out << "<image id=\"" << file.id << "\" width=\"" << size.width << "\" height=\"" << size.height
        << R"(" preserveAspectRatio="none" xlink:href="data:image/)"
        << kMediaTypes[static_cast<int>(file.info.kind)] << ";base64,";
    writeBase64(bytes, cancellation, out);
    out << "\"/>\n";
  }
  out << "</defs>\n";
}

void EmbeddedImages::writeUse(int image, const Box& box, Buffer& out) const {
  const File& file = files_[fileOfImage_[image]];
  const ImagePlacement place(box, file.info.orientation);
  const Size size = storedSize(file.info);
  out << "<use xlink:href=\"#" << file.id << "\" transform=\"matrix(";
  for (const Point step : {place.row * (1 / size.width), place.column * (1 / size.height)})
    out << Decimal{step.x, 6} << ' ' << Decimal{step.y, 6} << ' ';
  out << place.origin.x << ' ' << place.origin.y << ")\"/>";
}

}  // namespace sugi::render::svg
