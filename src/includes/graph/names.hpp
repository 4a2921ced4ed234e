// A file's name as Doxygen shows it and links to it. Both rules are checked against Doxygen's output.
#pragma once

#include <string>
#include <string_view>

namespace sugi::includes {

// The label of a record node: escaped, with `\l` where a long name breaks.
std::string wrappedLabel(std::string_view name);

// Without ".html". Unless `keepCase`, a capital becomes "_" and its small letter.
std::string doxygenPageName(std::string_view name, bool keepCase);

// Percent-encodes all but letters, digits, slashes and "-._~".
std::string urlEncoded(std::string_view path);

}  // namespace sugi::includes
