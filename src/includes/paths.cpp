#include "includes/paths.hpp"

#include <algorithm>
#include <vector>

#include "base/utf8.hpp"

namespace sugi::includes {

// Where paths are bytes, they pass unchanged. Windows would throw at invalid UTF-8.
std::filesystem::path asPath(std::string_view text) {
#ifdef _WIN32
  const std::string valid = utf8::repaired(text);
  return std::u8string(valid.begin(), valid.end());
#else
  return text;
#endif
}

std::string asText(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string withForwardSlashes(std::string_view path) {
  std::string result(path);
  std::replace(result.begin(), result.end(), '\\', '/');
  return result;
}

std::string tidyPath(std::string_view path) {
  const std::filesystem::path normal = asPath(path).lexically_normal();
  return asText(normal.has_filename() ? normal : normal.parent_path());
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
