#include "includes/paths.hpp"

#include <algorithm>
#include <vector>

#include "base/ascii.hpp"

namespace sugi::includes {

bool isAbsolute(std::string_view path) {
  return path.starts_with('/') || (path.size() > 2 && path.substr(1, 2) == ":/");
}

std::string withForwardSlashes(std::string_view path) {
  std::string result(path);
  std::replace(result.begin(), result.end(), '\\', '/');
  return result;
}

std::string joinPath(std::string_view folder, std::string_view path) {
  if (isAbsolute(path) || folder.empty()) return std::string(path);
  std::string result(folder);
  if (!result.ends_with('/')) result += '/';
  return result += path;
}

std::string tidyPath(std::string_view path) {
  std::string result = path.starts_with('/') ? "/" : "";
  std::vector<std::string_view> names;
  while (!path.empty()) {
    const std::string_view name = ascii::takeUntil(path, "/");
    if (name.empty() || name == ".") continue;
    if (name == ".." && !names.empty() && names.back() != "..") {
      names.pop_back();
    } else if (name != ".." || result.empty()) {
      names.push_back(name);
    }
  }
  for (const std::string_view name : names) (result += name) += '/';
  if (!names.empty()) result.pop_back();
  return result;
}

std::string_view folderOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? std::string_view() : path.substr(0, std::max<size_t>(slash, 1));
}

std::string_view nameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view stemOf(std::string_view path) {
  const std::string_view name = nameOf(path);
  return name.substr(0, name.rfind('.'));
}

std::string_view extensionOf(std::string_view path) {
  const std::string_view name = nameOf(path);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? std::string_view() : name.substr(dot + 1);
}

bool isInside(std::string_view path, std::string_view folder) {
  return !folder.empty() && path.size() > folder.size() && path.starts_with(folder) &&
         (folder.ends_with('/') || path[folder.size()] == '/');
}

std::string_view relativeTo(std::string_view path, std::string_view folder) {
  return isInside(path, folder) ? path.substr(folder.size() + (folder.ends_with('/') ? 0 : 1)) : path;
}

bool hasEnding(std::string_view path, std::string_view ending) {
  return path.ends_with(ending) &&
         (path.size() == ending.size() || path[path.size() - ending.size() - 1] == '/');
}

size_t sharedFolderLength(std::string_view a, std::string_view b) {
  size_t length = 0;
  for (size_t i = 0; i < a.size() && i < b.size() && a[i] == b[i]; ++i) {
    if (a[i] == '/') length = i + 1;
  }
  return length;
}

bool matchesPattern(std::string_view path, std::string_view pattern) {
  if (pattern.starts_with("./")) pattern.remove_prefix(1);
  const bool anchored = pattern.starts_with('/');
  if (anchored && !path.starts_with('/')) pattern.remove_prefix(1);
  while (pattern.ends_with('/')) pattern.remove_suffix(1);
  if (pattern.empty()) return false;

  // reached[i]: the pattern so far can end before path[i]. Unlike backtracking, this is never exponential.
  const size_t size = path.size();
  std::vector<char> reached(size + 1);
  for (size_t i = 0; i <= size; ++i) reached[i] = i == 0 || (!anchored && path[i - 1] == '/');
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern.substr(at).starts_with("**/")) {
      at += 2;
      bool started = reached[0] != 0;
      for (size_t i = 1; i <= size; ++i) {
        reached[i] = reached[i] || (started && path[i - 1] == '/');
        started = started || reached[i];
      }
    } else if (pattern[at] == '*') {
      const bool crossesFolders = pattern.substr(at).starts_with("**");
      at += crossesFolders ? 1 : 0;
      for (size_t i = 1; i <= size; ++i) {
        reached[i] = reached[i] || (reached[i - 1] && (crossesFolders || path[i - 1] != '/'));
      }
    } else {
      for (size_t i = size; i > 0; --i) {
        reached[i] = reached[i - 1] && (pattern[at] == '?' ? path[i - 1] != '/' : path[i - 1] == pattern[at]);
      }
      reached[0] = false;
    }
  }
  for (size_t i = 0; i <= size; ++i) {
    if (reached[i] && (i == size || path[i] == '/')) return true;
  }
  return false;
}

}  // namespace sugi::includes
