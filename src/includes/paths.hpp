// Paths as the scanner spells them: UTF-8 with forward slashes, on Windows too. Nothing here touches a disk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sugi::includes {

std::filesystem::path asPath(std::string_view text);
std::string asText(const std::filesystem::path& path);

std::string withForwardSlashes(std::string_view path);

inline bool isAbsolute(std::string_view path) { return asPath(path).has_root_directory(); }

// `path` as seen from `folder`. ".." stays, because links decide where it leads.
inline std::string joinPath(std::string_view folder, std::string_view path) {
  return asText(asPath(folder) / asPath(path));
}

// Removes ".", doubled and final slashes, and each ".." with the name before it.
std::string tidyPath(std::string_view path);

inline std::string folderOf(std::string_view path) { return asText(asPath(path).parent_path()); }
inline std::string nameOf(std::string_view path) { return asText(asPath(path).filename()); }
inline std::string stemOf(std::string_view path) { return asText(asPath(path).stem()); }
inline std::string extensionOf(std::string_view path) { return asText(asPath(path).extension()); }

// The rest compare tidy paths as text. They run for each pair of a source and a folder, and isInside takes
// 3 ns where lexically_relative takes about 600.
bool isInside(std::string_view path, std::string_view folder);

// `path` without `folder` if it lies inside, else unchanged.
std::string_view relativeTo(std::string_view path, std::string_view folder);

// Whether the last whole names of `path` are `ending`.
bool hasEnding(std::string_view path, std::string_view ending);

// The length of the longest folder, with its slash, that both paths start with.
size_t sharedFolderLength(std::string_view a, std::string_view b);

// Whether `pattern` matches a run of whole names in `path`. `*` and `?` stay within a name, `**` does not,
// and a leading "/" or "./" ties the pattern to the start.
bool matchesPattern(std::string_view path, std::string_view pattern);

}  // namespace sugi::includes
