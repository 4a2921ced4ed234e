// A file's name as Doxygen shows it and links to it, checked against Doxygen's output; and an include in
// words.
#pragma once

#include <string>
#include <string_view>

#include "sugi/includes.hpp"

namespace sugi::includes {

// The label of a record node: escaped, with `\l` where a long name breaks.
std::string wrappedLabel(std::string_view name);

// Without ".html". Unless `keepCase`, a capital becomes "_" and its small letter.
std::string doxygenPageName(std::string_view name, bool keepCase);

// Percent-encodes all but letters, digits, slashes and "-._~".
std::string urlEncoded(std::string_view path);

// What sets an include apart: "again on line 7", "undecided: defined(_WIN32)". Mostly empty.
std::string remarksOn(const IncludeGraph::Edge& edge);

}  // namespace sugi::includes
