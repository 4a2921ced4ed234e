#include "cli/named_files.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "cli/system.hpp"

namespace sugi::cli {
namespace {

std::string withSlash(std::string_view folder) {
  return std::string(folder).append(folder.ends_with('/') ? "" : "/");
}

}  // namespace

std::vector<std::string> foldersIn(std::string_view list) {
  std::vector<std::string> folders;
  while (!list.empty()) {
    if (const std::string_view folder = ascii::takeUntil(list, kPathSeparators); !folder.empty())
      folders.emplace_back(folder);
  }
  return folders;
}

NamedFiles::NamedFiles(std::string_view folders) : confined_(true) {
  for (const std::string& folder : foldersIn(folders)) {
    if (const std::string real = resolved(folder); !real.empty())
      folders_.push_back({withSlash(folder), withSlash(real)});
  }
}

std::optional<std::string> NamedFiles::find(std::string_view name) const {
  if (!confined_) return std::string(name);
  const std::string last(name.substr(name.find_last_of("/\\:") + 1));
  if (last == "..") return std::nullopt;
  for (const Folder& folder : folders_) {
    if (mayRead(folder.resolved + last)) return folder.resolved + last;
  }
  return std::nullopt;
}

bool NamedFiles::mayList(std::string_view folder) const {
  const std::string name = withSlash(folder);
  return !confined_ || std::any_of(folders_.begin(), folders_.end(), [&](const Folder& allowed) {
    return name == allowed.given || name == allowed.resolved;
  });
}

bool NamedFiles::mayRead(const std::string& path) const {
  if (!confined_) return true;
  const std::string real = resolved(path);
  return std::any_of(folders_.begin(), folders_.end(),
                     [&](const Folder& allowed) { return real.starts_with(allowed.resolved); });
}

}  // namespace sugi::cli
