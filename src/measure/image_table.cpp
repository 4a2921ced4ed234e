#include "measure/image_table.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/image_info.hpp"

namespace sugi::measure {
namespace {

constexpr double kImageDpi = 96;                    // of ImageInfo::size
constexpr std::int64_t kBytesInAFailedRead = 4096;  // about as slow

// A colon separates folders, unless it follows a drive letter.
std::string_view takeFolder(std::string_view& path) {
  const bool drive =
      path.size() > 2 && ascii::isLetter(path[0]) && path[1] == ':' && (path[2] == '\\' || path[2] == '/');
  const std::string_view folder = path.substr(0, path.find_first_of(":;", drive ? 2 : 0));
  path.remove_prefix(std::min(folder.size() + 1, path.size()));
  return folder;
}

// Empty if it can be used.
std::string faultOfImage(std::string_view bytes, const std::optional<ImageInfo>& info, const Limits& limits) {
  if (std::ssize(bytes) > limits.inputBytes)
    return "it has " + beyondLimit(limits.inputBytes, "bytes", "inputBytes");
  if (bytes.empty()) return "the file is empty, or may not be read";
  if (!info) return "it is not a PNG, JPEG, GIF, WebP or SVG file that states its size; convert it to one";
  if (std::max(info->size.width, info->size.height) > static_cast<double>(limits.coordinate)) {
    return "it spans " + beyondLimit(limits.coordinate, "points", "coordinate");
  }
  return {};
}

}  // namespace

ImageTable::ImageTable(MeasuredGraph& measured, const Context& context, Budget& budget)
    : images_(measured.images),
      arena_(measured.arena),
      look_(measured.look),
      context_(context),
      budget_(budget) {
  const model::Graph& graph = *measured.graph;
  if (const model::Setting* path = graph.find(graph.root().settings, model::Attr::ImagePath))
    imagePath_ = path->value;
}

std::optional<std::string> ImageTable::read(std::string_view name) {
  if (!context_.readFile) return std::nullopt;
  for (std::string_view folders = name.starts_with('/') ? "" : imagePath_; !folders.empty();) {
    const std::string_view folder = takeFolder(folders);
    bytesReadInVain_ += std::ssize(folder) + 1;
    if (folder.empty()) continue;
    budget_.countWork(kBytesInAFailedRead);
    const std::string path = std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
    if (std::optional<std::string> bytes = context_.readFile(path)) return bytes;
    bytesReadInVain_ += kBytesInAFailedRead;
  }
  return context_.readFile(name);
}

int ImageTable::find(std::string_view name, Offset at) {
  return knownNames_.get(0, name, [&] { return add(name, at); });
}

// A file has any number of names, so reading one again, or one that is of no use, is counted.
int ImageTable::add(std::string_view name, Offset at) {
  const Limits& limits = context_.limits;
  const auto leaveOut = [&](const std::string& fault) {
    context_.reporter.flaw(imageLeftOut(name, fault), at);
    return kNone;
  };
  if (bytesReadInVain_ > std::max(limits.inputBytes, Limits{}.inputBytes)) {
    const std::string message =
        "further images are left out: too many were read twice or in vain (limit: inputBytes)";
    // Where every image so far was missing, these are taken to be missing too.
    images_.empty() ? context_.reporter.warn(message, at) : context_.reporter.flaw(message, at);
    return kNone;
  }
  const std::optional<std::string> bytes = read(name);
  budget_.countWork(kBytesInAFailedRead + (bytes ? bytes->size() : 0));
  if (!bytes) {
    context_.reporter.warn("cannot read the image " + quoted(name), at);
    return kNone;
  }

  std::optional<ImageInfo> info = readImageInfo(*bytes);
  if (info && info->kind != ImageKind::Svg && look_.dpi > 0) {
    // As in dot, a pixel of the image is then a pixel of the picture.
    info->size = {info->size.width * kImageDpi / look_.dpi, info->size.height * kImageDpi / look_.dpi};
  }
  if (const std::string fault = faultOfImage(*bytes, info, limits); !fault.empty()) {
    bytesReadInVain_ += std::min<std::int64_t>(std::ssize(*bytes), limits.inputBytes / 2);
    return leaveOut(fault);
  }
  const int added = sizeOf(images_);
  const int twin = files_.find(0, *bytes);
  const bool isNew = twin == model::NameTable::kAbsent;
  const std::string_view kept = isNew ? arena_.keep(*bytes) : images_[twin].bytes;
  if (isNew) {
    files_.intern(0, kept, added);
  } else {
    bytesReadInVain_ += std::ssize(kept);
  }
  images_.push_back({arena_.keep(name), kept, info->size});
  const std::string fault = context_.faultOfImage ? context_.faultOfImage(kept) : "";
  return fault.empty() ? added : leaveOut(fault);
}

}  // namespace sugi::measure
