#include "measure/workshop.hpp"

#include <charconv>

#include "base/ascii.hpp"
#include "measure/colours.hpp"
#include "text/image_info.hpp"

namespace sugi::measure {
namespace {

// A colon separates folders, unless it follows a drive letter.
std::string_view takeFolder(std::string_view& path) {
  const bool drive =
      path.size() > 2 && ascii::isLetter(path[0]) && path[1] == ':' && (path[2] == '\\' || path[2] == '/');
  const std::string_view folder = path.substr(0, path.find_first_of(":;", drive ? 2 : 0));
  path.remove_prefix(std::min(folder.size() + 1, path.size()));
  return folder;
}

}  // namespace

Workshop::Workshop(const model::Graph& stated, const Context& given) : graph(stated), context(given) {
  diagram.graph = &graph;
  diagram.fontSet = &context.fonts;
  diagram.inks = {{{0, 0, 0}, "black"}, {{255, 255, 255}, "white"}, {{211, 211, 211}, "lightgrey"}};
}

Range Workshop::inks(std::string_view text, std::string_view scheme, Offset where) {
  if (text.empty()) return {};
  spendBytes(scheme.size());
  const auto [entry, isNew] = inksByText_.try_emplace({text, scheme});
  if (!isNew) return entry->second;

  const ColourList list = parseColourList(text, scheme);
  if (!list.unknown.empty()) warn("unknown colour " + quoted(list.unknown), where);
  if (list.tooLong) warn("a list of colours is cut at the limit of " + std::to_string(kMostColours), where);
  spendMarks(std::max(nextIndex(list.inks) - 1, 0));
  entry->second = {nextIndex(diagram.inks), nextIndex(list.inks)};
  diagram.inks.insert(diagram.inks.end(), list.inks.begin(), list.inks.end());
  return entry->second;
}

int Workshop::font(const Typeface& typeface) {
  spendBytes(typeface.name.size());
  unsigned flags = 0;
  for (const bool flag :
       {typeface.bold, typeface.italic, typeface.underline, typeface.overline, typeface.strikethrough}) {
    flags = flags * 2 + (flag ? 1 : 0);
  }
  const auto [entry, isNew] =
      fontsByTypeface_.try_emplace({typeface.size, flags, typeface.name}, nextIndex(diagram.fonts));
  if (isNew) {
    diagram.fonts.push_back({context.fonts.find(typeface.name, typeface.bold, typeface.italic), typeface.size,
                             typeface.underline, typeface.overline, typeface.strikethrough});
  }
  return entry->second;
}

std::optional<std::string> Workshop::readImage(std::string_view name, std::string& path) const {
  if (!context.readFile) return std::nullopt;
  for (std::string_view folders = name.starts_with('/') ? "" : imagePath; !folders.empty();) {
    const std::string_view folder = takeFolder(folders);
    if (folder.empty()) continue;
    path.assign(folder).append(folder.ends_with('/') ? "" : "/").append(name);
    if (std::optional<std::string> bytes = context.readFile(path)) return bytes;
  }
  path = name;
  return context.readFile(name);
}

int Workshop::picture(std::string_view name, Offset where) {
  const auto [entry, isNew] = picturesByName_.try_emplace(name, kNone);
  if (!isNew) return entry->second;

  std::string path;
  const std::optional<std::string> bytes = readImage(name, path);
  const std::optional<text::ImageInfo> info = bytes ? text::readImageInfo(*bytes) : std::nullopt;
  const Limits& limits = context.limits;
  if (!bytes) {
    warn("cannot read the image " + quoted(name), where);
  } else if (std::ssize(*bytes) > limits.inputBytes) {
    warn("the image " + quoted(name) + " has " + beyondLimit(limits.inputBytes, "bytes", "inputBytes"),
         where);
  } else if (!info) {
    warn("the image " + quoted(name) + " is not a PNG, JPEG, GIF or SVG file that states its size", where);
  } else if (std::max(info->size.width, info->size.height) > static_cast<double>(limits.coordinate)) {
    warn("the image " + quoted(name) + " spans " + beyondLimit(limits.coordinate, "points", "coordinate"),
         where);
  } else {
    entry->second = nextIndex(diagram.pictures);
    diagram.pictures.push_back({diagram.arena.keep(path), diagram.arena.keep(*bytes), info->size});
  }
  return entry->second;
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

void Workshop::spendMarks(std::int64_t marks) {
  marks_ += marks;
  const std::int64_t limit = context.limits.marks;
  if (marks_ > limit) throw Refusal(beyondLimit(limit, "pieces of labels, shapes and edges", "marks"), at);
}

}  // namespace sugi::measure
