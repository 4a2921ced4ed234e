// Where each file's page lies in the site.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sugi/includes.hpp"

namespace sugi::includes {

// The folders that hold pages: of files under the root, of those outside it, and of system headers.
constexpr std::string_view kPageFolders[] = {"files", "outside", "system"};

// "src/a.h" is at "files/src/a.h.html". A name is changed only where a file system could not hold it: if it
// is too long, if it differs from another by case alone, or if a folder would be named like a page.
class PageNames {
 public:
  explicit PageNames(const std::vector<IncludeGraph::Node>& nodes);

  // Empty if it has no page.
  std::string_view of(std::string_view path, bool system = false) const;

 private:
  std::map<std::pair<bool, std::string_view>, std::string> pages_;
};

// The way from a page back to the top of the site: "../../".
std::string wayUpFrom(std::string_view page);

// Sixteen hexadecimal digits that stand for a text.
std::string digestOf(std::string_view text);

}  // namespace sugi::includes
