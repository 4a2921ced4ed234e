// Paths as plain text with forward slashes. Nothing here touches a disk.
#pragma once

#include <string>
#include <string_view>

namespace sugi::includes {

// True for "/usr" and for "C:/Users".
bool isAbsolute(std::string_view path);

std::string withForwardSlashes(std::string_view path);

// `path` as seen from `folder`. ".." stays, because links decide where it leads.
std::string joinPath(std::string_view folder, std::string_view path);

// Removes ".", doubled slashes, and each ".." with the name before it.
std::string tidyPath(std::string_view path);

// All before the last slash; empty if there is none.
std::string_view folderOf(std::string_view path);
std::string_view nameOf(std::string_view path);
std::string_view stemOf(std::string_view path);
// Without the dot; empty if there is none.
std::string_view extensionOf(std::string_view path);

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
