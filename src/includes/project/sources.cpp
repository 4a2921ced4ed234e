#include "includes/project/sources.hpp"

#include <algorithm>
#include <tuple>

#include "base/diagnostics.hpp"
#include "base/utf8.hpp"
#include "includes/paths.hpp"

namespace sugi::includes {
namespace {

// Without a byte order mark, a header's name must keep its bytes, by which the file system knows it. Text is
// repaired by the same rule where it is shown.
std::string asUtf8IfMarked(std::string bytes) {
  constexpr size_t kLongestMark = 4;
  if (utf8::decode(bytes.substr(0, kLongestMark)).marked) return utf8::decode(bytes).text;
  return bytes;
}

}  // namespace

bool Inclusion::operator<(const Inclusion& other) const {
  if (from != other.from)
    return std::tie(from->shown, from->system) < std::tie(other.from->shown, other.from->system);
  const auto key = [](const Inclusion& each) {
    return std::tie(each.line, each.to->shown, each.to->system, each.name, each.condition, each.bySystem,
                    each.isRepeat);
  };
  return key(*this) < key(other);
}

Sources::Sources(SourceFiles& access, const IncludeOptions& options)
    : access_(access),
      root_(access.findFolder(options.root)),
      exclude_(options.exclude),
      steps_(options.steps) {}

bool Sources::isExcluded(std::string_view path) const {
  const std::string_view shown = relativeTo(path, root_);
  return std::any_of(exclude_.begin(), exclude_.end(), [&](const std::string& pattern) {
    return matchesPattern(isInside(pattern, root_) ? path : shown, pattern);
  });
}

SourceFile* Sources::find(const std::string& path) {
  if (path.find('\0') != std::string::npos) return nullptr;
  return spellings_.get(path, [&] {
    const std::string real = access_.findFile(path);
    return real.empty() ? nullptr : &fileAt(real);
  });
}

void Sources::addSearchFolders(const std::vector<std::string>& folders) {
  for (const std::string& folder : folders) {
    const std::string& real = findFolder(folder);
    if (!real.empty() && real != root_ && !isInside(real, root_)) outerFolders_.insert(real);
  }
}

// From the outermost folder that holds it, unless the root or an earlier folder has a file of that name.
std::string Sources::nameOutsideRoot(const std::string& path) {
  const auto own = std::find_if(outerFolders_.begin(), outerFolders_.end(),
                                [&](const std::string& folder) { return isInside(path, folder); });
  if (own != outerFolders_.end()) {
    std::string name(relativeTo(path, *own));
    const auto hasNamesake = [&](const std::string& folder) { return exists(joinPath(folder, name)); };
    if (!hasNamesake(root_) && std::none_of(outerFolders_.begin(), own, hasNamesake)) return name;
  }
  const std::string fromRoot = asText(asPath(path).lexically_relative(asPath(root_)));
  return fromRoot.empty() ? path : fromRoot;  // on another drive
}

SourceFile* Sources::findByName(std::string_view name) {
  if (SourceFile* file = find(joinPath(root_, name))) return file;
  for (const std::string& folder : outerFolders_) {
    SourceFile* file = find(joinPath(folder, name));
    if (file != nullptr && file->shown == name) return file;
  }
  return nullptr;
}

std::string_view Sources::keep(const std::string& text) {
  if (text.empty()) return {};
  return texts_.get(text, [&] { return text; });
}

SourceFile& Sources::fileAt(const std::string& path) {
  return *files_.get(path, [&] {
    auto file = std::make_unique<SourceFile>();
    file->path = path;
    file->outside = !isInside(path, root_);
    file->shown = file->outside ? nameOutsideRoot(path) : std::string(relativeTo(path, root_));
    file->excluded = isExcluded(path);
    return file;
  });
}

SourceFile& Sources::systemHeader(std::string_view name) {
  const std::string tidy = tidyPath(withForwardSlashes(name));
  return *systemHeaders_.get(tidy, [&] {
    auto file = std::make_unique<SourceFile>();
    file->path = tidy;
    file->shown = file->path;
    file->system = true;
    file->excluded = isExcluded(tidy);
    return file;
  });
}

const std::string& Sources::findFolder(const std::string& path) {
  return folders_.get(path, [&] { return access_.findFolder(path); });
}

const std::vector<std::string>& Sources::list(const std::string& folder) {
  return listings_.get(folder, [&] {
    std::vector<std::string> paths = access_.list(folder);
    std::sort(paths.begin(), paths.end());
    return paths;
  });
}

std::optional<std::string> Sources::read(const std::string& path) {
  noteInput(path);
  std::optional<std::string> bytes = access_.read(path);
  if (bytes) bytes = asUtf8IfMarked(std::move(*bytes));
  return bytes;
}

const Directives* Sources::peekAt(SourceFile& file) {
  const std::lock_guard lock(file.mutex);
  if (!file.directives) {
    std::optional<std::string> bytes = access_.read(file.path);
    file.readable = bytes.has_value();
    std::string text = asUtf8IfMarked(std::move(bytes).value_or(""));
    file.directives = readDirectives(std::move(text), steps_);
  }
  return file.readable ? &*file.directives : nullptr;
}

const Directives* Sources::directivesOf(SourceFile& file) {
  const Directives* directives = peekAt(file);
  if (file.isInput.exchange(true)) return directives;
  noteInput(file.path);
  if (directives != nullptr && directives->tooLong) {
    report({Severity::Error, "its directives take " + beyondLimit(steps_, "preprocessing steps", "steps"),
            std::string(file.shown)});
  }
  return directives;
}

void Sources::noteInput(const std::string& path) {
  const std::lock_guard lock(reportMutex_);
  inputs_.insert(path);
}

std::vector<std::string> Sources::inputs() const {
  const std::lock_guard lock(reportMutex_);
  return {inputs_.begin(), inputs_.end()};
}

bool Sources::ByPlace::operator()(const Diagnostic& a, const Diagnostic& b) const {
  return std::tie(b.severity, a.file, a.line, a.column, a.message) <
         std::tie(a.severity, b.file, b.line, b.column, b.message);
}

void Sources::report(Diagnostic diagnostic) {
  diagnostic.message = utf8::repaired(diagnostic.message);
  const std::lock_guard lock(reportMutex_);
  diagnostics_.insert(std::move(diagnostic));
}

Diagnostics Sources::diagnostics() const {
  const std::lock_guard lock(reportMutex_);
  return {diagnostics_.begin(), diagnostics_.end()};
}

}  // namespace sugi::includes
