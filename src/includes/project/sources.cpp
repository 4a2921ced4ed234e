#include "includes/project/sources.hpp"

#include <algorithm>
#include <tuple>

#include "base/utf8.hpp"
#include "includes/paths.hpp"

namespace sugi::includes {

std::string withoutByteOrderMark(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return utf8::fromUtf16(std::string_view(bytes).substr(2), bytes[0] == '\xFE');
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  return bytes;
}

Sources::Sources(SourceFiles& access, const std::string& root, std::vector<std::string> exclude)
    : access_(access), root_(access.findFolder(root)), exclude_(std::move(exclude)) {}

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

SourceFile& Sources::fileAt(const std::string& path) {
  return *files_.get(path, [&] {
    auto file = std::make_unique<SourceFile>();
    file->path = path;
    file->shown = relativeTo(file->path, root_);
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

const Directives* Sources::directivesOf(SourceFile& file) {
  const std::lock_guard lock(file.mutex);
  if (!file.directives) {
    std::optional<std::string> bytes = access_.read(file.path);
    file.readable = bytes.has_value();
    file.directives = readDirectives(withoutByteOrderMark(std::move(bytes).value_or("")));
  }
  return file.readable ? &*file.directives : nullptr;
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
