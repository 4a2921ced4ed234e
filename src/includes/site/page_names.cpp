#include "includes/site/page_names.hpp"

#include <algorithm>
#include <set>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "includes/preprocessor/tokens.hpp"

namespace sugi::includes {
namespace {

constexpr std::string_view kExtension = ".html";
constexpr size_t kLongestName = 255 - kExtension.size();  // bytes
constexpr size_t kKeptOfLongName = 200;

std::string lowered(std::string text) {
  std::transform(text.begin(), text.end(), text.begin(), ascii::lower);
  return text;
}

std::string shortened(std::string_view name, std::string_view whole) {
  size_t end = std::min(name.size(), kKeptOfLongName);
  while (end > 0 && end < name.size() && utf8::isContinuation(name[end])) --end;
  return std::string(name.substr(0, end)).append("~").append(digestOf(whole));
}

// A system header's name is whatever an include says.
std::string asFileName(std::string_view name) {
  std::string plain = utf8::repaired(name.substr(name.rfind('/') + 1));
  const auto isOdd = [](char c) {
    return ascii::isControl(c) || std::string_view("<>:\"|?*\\").find(c) != std::string_view::npos;
  };
  std::replace_if(plain.begin(), plain.end(), isOdd, '_');
  return plain == name && name.size() <= kLongestName ? plain : shortened(plain, name);
}

std::string asFolders(std::string_view path) {
  std::string folders;
  while (!path.empty()) {
    const std::string_view name = ascii::takeUntil(path, "/");
    if (name.empty()) continue;
    std::string folder = name == ".." ? "_" : std::string(name);
    if (folders.empty() && folder.size() == 2 && folder[1] == ':') folder.pop_back();  // a drive
    if (lowered(folder).ends_with(kExtension)) folder = shortened(folder, folder);
    folders.append(folder) += '/';
  }
  return folders;
}

}  // namespace

PageNames::PageNames(const std::vector<IncludeGraph::Node>& nodes) {
  for (const IncludeGraph::Node& node : nodes)
    pages_[{node.system, node.path}] = kPageFolders[node.system ? 2 : node.outside ? 1 : 0];
  std::set<std::string> taken;
  for (auto& [key, page] : pages_) {
    const auto [system, path] = key;
    const size_t start = system ? 0 : path.rfind('/') + 1;
    std::string name = system ? asFileName(path) : std::string(path.substr(start));
    page.append("/").append(asFolders(path.substr(0, start)));
    if (name.size() > kLongestName) name = shortened(name, path);
    while (!taken.insert(lowered(page + name)).second) name = shortened(name, std::string(name).append(path));
    page.append(name).append(kExtension);
  }
}

std::string_view PageNames::of(std::string_view path, bool system) const {
  const auto found = pages_.find({system, path});
  return found == pages_.end() ? std::string_view() : found->second;
}

std::string wayUpFrom(std::string_view page) {
  std::string way;
  for (const char c : page) way += c == '/' ? "../" : "";
  return way;
}

std::string digestOf(std::string_view text) {
  std::string digits(16, '0');
  uint64_t hash = hashText(text);
  for (char& digit : digits) {
    digit = "0123456789abcdef"[hash % 16];
    hash /= 16;
  }
  return digits;
}

}  // namespace sugi::includes
