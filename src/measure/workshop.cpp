#include "measure/workshop.hpp"

#include <bit>
#include <charconv>

#include "base/ascii.hpp"
#include "base/image_info.hpp"
#include "measure/colours.hpp"

namespace sugi::measure {
namespace {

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
  if (!info) return "it is not a PNG, JPEG, GIF or SVG file that states its size; convert it to one";
  if (std::max(info->size.width, info->size.height) > static_cast<double>(limits.coordinate)) {
    return "it spans " + beyondLimit(limits.coordinate, "points", "coordinate");
  }
  return {};
}

}  // namespace

Workshop::Workshop(const model::Graph& stated, const Context& given) : graph(stated), context(given) {
  diagram.graph = &graph;
  diagram.fontSet = &context.fonts;
  diagram.inks = {{{0, 0, 0}, "black"}, {{255, 255, 255}, "white"}, {{211, 211, 211}, "lightgrey"}};
  listBytes_.resize(graph.listCount());
  for (model::ListId list = 0; list < listBytes_.size(); ++list) {
    for (const model::Setting& setting : graph.list(list)) {
      listBytes_[list] += 1 + (setting.key != model::Attr::Unknown ? setting.value.size() : 0);
    }
  }
}

Range Workshop::inks(std::string_view text, std::string_view scheme, Offset where) {
  if (text.empty()) return {};
  spendBytes(scheme.size());
  const int scope = scheme.empty() ? 0 : 1 + scopes_.number(0, scheme);
  return inks_.get(scope, text, [&] { return addInks(text, scheme, where); });
}

Range Workshop::addInks(std::string_view text, std::string_view scheme, Offset where) {
  const ColourList list = parseColourList(text, scheme);
  if (!list.unknown.empty()) warn("unknown colour " + quoted(list.unknown), where);
  if (!list.unread.empty())
    warn("the colour " + quoted(text) + " is read only in part: " + quoted(list.unread) + " is ignored",
         where);
  if (list.tooLong) warn("a list of colours is cut at the limit of " + std::to_string(kMostColours), where);
  spendMarks(std::max(sizeOf(list.inks) - 1, 0));
  const Range added{sizeOf(diagram.inks), sizeOf(list.inks)};
  diagram.inks.insert(diagram.inks.end(), list.inks.begin(), list.inks.end());
  return added;
}

int Workshop::font(const Typeface& typeface) {
  spendBytes(typeface.name.size());
  std::uint64_t scope = scopes_.number(std::bit_cast<std::uint64_t>(typeface.size), {});
  for (const bool flag :
       {typeface.bold, typeface.italic, typeface.underline, typeface.overline, typeface.strikethrough}) {
    scope = scope * 2 + (flag ? 1 : 0);
  }
  return fonts_.get(scope, typeface.name, [&] { return addFont(typeface); });
}

int Workshop::addFont(const Typeface& typeface) {
  const text::Font face = faces_.get((typeface.bold ? 2 : 0) + (typeface.italic ? 1 : 0), typeface.name, [&] {
    return context.fonts.find(typeface.name, typeface.bold, typeface.italic);
  });
  diagram.fonts.push_back(
      {face, typeface.size, typeface.underline, typeface.overline, typeface.strikethrough});
  return sizeOf(diagram.fonts) - 1;
}

std::optional<std::string> Workshop::readImage(std::string_view name) {
  if (!context.readFile) return std::nullopt;
  for (std::string_view folders = name.starts_with('/') ? "" : imagePath; !folders.empty();) {
    const std::string_view folder = takeFolder(folders);
    bytesReadInVain_ += std::ssize(folder) + 1;
    if (folder.empty()) continue;
    const std::string path = std::string(folder).append(folder.ends_with('/') ? "" : "/").append(name);
    if (std::optional<std::string> bytes = context.readFile(path)) return bytes;
    bytesReadInVain_ += kBytesInAFailedRead;
  }
  return context.readFile(name);
}

int Workshop::picture(std::string_view name, Offset where) {
  return pictures_.get(0, name, [&] { return addPicture(name, where); });
}

// A file has any number of names, so reading one again, or one that is of no use, is counted.
int Workshop::addPicture(std::string_view name, Offset where) {
  const Limits& limits = context.limits;
  const auto leaveOut = [&](const std::string& fault) {
    context.reporter.flaw(imageLeftOut(name, fault), where);
    return kNone;
  };
  if (bytesReadInVain_ > std::max(limits.inputBytes, Limits{}.inputBytes)) {
    const std::string message =
        "further images are left out: too many were read twice or in vain (limit: inputBytes)";
    // Where every image so far was missing, these are taken to be missing too.
    diagram.pictures.empty() ? warn(message, where) : context.reporter.flaw(message, where);
    return kNone;
  }
  const std::optional<std::string> bytes = readImage(name);
  if (!bytes) {
    warn("cannot read the image " + quoted(name), where);
    return kNone;
  }

  const std::optional<ImageInfo> info = readImageInfo(*bytes);
  if (const std::string fault = faultOfImage(*bytes, info, limits); !fault.empty()) {
    bytesReadInVain_ += std::min<std::int64_t>(std::ssize(*bytes), limits.inputBytes / 2);
    return leaveOut(fault);
  }
  const int added = sizeOf(diagram.pictures);
  const int twin = pictureFiles_.find(0, *bytes);
  const bool isNew = twin == model::NameTable::kAbsent;
  const std::string_view kept = isNew ? diagram.arena.keep(*bytes) : diagram.pictures[twin].bytes;
  if (isNew) {
    pictureFiles_.intern(0, kept, added);
  } else {
    bytesReadInVain_ += std::ssize(kept);
  }
  diagram.pictures.push_back({diagram.arena.keep(name), kept, info->size});
  const std::string fault = context.faultOfImage ? context.faultOfImage(kept) : "";
  return fault.empty() ? added : leaveOut(fault);
}

std::string_view Workshop::numbered(std::string_view stem, int number) {
  char digits[12];
  const char* end = std::to_chars(std::begin(digits), std::end(digits), number).ptr;
  return joined(stem, {digits, static_cast<std::size_t>(end - digits)});
}

std::string_view Workshop::joined(std::string_view first, std::string_view second) {
  const std::size_t size = first.size() + second.size();
  spendBytes(size);
  char* text = diagram.arena.allocate(size);
  std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), text));
  return {text, size};
}

void Workshop::spendBytes(std::size_t bytes) {
  bytes_ += static_cast<std::int64_t>(bytes);
  const std::int64_t limit = context.limits.expandedBytes;
  if (bytes_ > limit)
    throw Refusal(
        beyondLimit(limit, "bytes of attributes once defaults and escapes are filled in", "expandedBytes"),
        at);
}

void Workshop::spendOn(model::Settings settings, Offset where) {
  at = where;
  spendBytes(listBytes_[settings.inherited] + listBytes_[settings.own]);
}

void Workshop::spendMarks(std::int64_t marks) {
  marks_ += marks;
  const std::int64_t limit = context.limits.marks;
  if (marks_ > limit) throw Refusal(beyondLimit(limit, "pieces of labels, shapes and edges", "marks"), at);
}

}  // namespace sugi::measure
