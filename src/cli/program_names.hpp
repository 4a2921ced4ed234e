// The names of Graphviz's programs, and the folders in which sugi goes by them.
#pragma once

#include <string>
#include <string_view>

namespace sugi::cli {

// In lower case, without folder or ".exe".
std::string programName(std::string_view path);

// Of a layout engine other than dot.
bool isEngineName(std::string_view name);

// Of a program of Graphviz's whose work sugi does not do, other than an engine.
bool isForeignName(std::string_view name);

// The answer to -V, in the words that callers of that program look for.
std::string versionLine(std::string_view name);

// Holds the names that sugi replaces in full, or `all` that callers ask for. If no installation has it, it is
// made in the user's cache. Throws Failure.
std::string folderOfLinks(bool all);

}  // namespace sugi::cli
