#include "cli/includes/site_folder.hpp"

#include <algorithm>

#include "cli/failure.hpp"
#include "cli/system.hpp"
#include "includes/graph/names.hpp"
#include "includes/paths.hpp"

namespace sugi::cli {
namespace {

using includes::asPath;
using includes::asText;

namespace fs = std::filesystem;

// Later versions must know the sites of earlier ones, so this never changes.
std::string firstLineOf(const std::string& name) {
  const std::string words = "Written by sugi includes as " + includes::urlEncoded(name);
  return name.ends_with(".html") ? "<!doctype html><!-- " + words + " -->\n" : "/* " + words + " */\n";
}

}  // namespace

SiteFolder::SiteFolder(std::string folder, std::vector<std::string> names)
    : folder_(std::move(folder)), names_(std::move(names)) {
  std::sort(names_.begin(), names_.end());
  std::error_code error;
  for (const std::string& name : names_) {
    if (!fs::exists(fs::symlink_status(asPath(pathOf(name)), error)) || isOwn(name)) continue;
    throw Failure{pathOf(name) +
                  " is in the way, and sugi did not write it; move it, or choose another folder for --site"};
  }
  fs::path made;
  for (const std::string& name : names_) {
    fs::path parent = asPath(pathOf(name)).parent_path();
    if (parent == made) continue;
    fs::create_directories(parent, error);
    if (error) throw Failure{"cannot make the folder " + asText(parent) + ": " + error.message()};
    made = std::move(parent);
  }
}

std::string SiteFolder::pathOf(const std::string& name) const {
  return folder_ + (folder_.ends_with('/') ? "" : "/") + name;
}

bool SiteFolder::isOwn(const std::string& name) const {
  std::error_code error;
  if (!fs::is_regular_file(fs::symlink_status(asPath(pathOf(name)), error))) return false;
  std::string line = firstLineOf(name);
  line.pop_back();  // Git may have changed the line ends
  std::string start;
  readInput(pathOf(name), static_cast<std::int64_t>(line.size()), start);
  return start.starts_with(line);
}

void SiteFolder::write(const std::string& name, std::string_view contents) const {
  writeOutput(pathOf(name), firstLineOf(name).append(contents));
}

void SiteFolder::removeOldPages() const {
  std::error_code error;
  std::vector<std::string> old;
  for (const char* top : {"files", "outside"}) {
    fs::recursive_directory_iterator entry(asPath(pathOf(top)), fs::directory_options::skip_permission_denied,
                                           error);
    for (; entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      std::string name = asText(entry->path()).substr(pathOf("").size());
      if (name.ends_with(".html") && !std::binary_search(names_.begin(), names_.end(), name) && isOwn(name))
        old.push_back(std::move(name));
    }
  }
  for (std::string& name : old) {
    // The page, then each folder that this leaves empty, but never a link to one.
    while (!fs::is_symlink(asPath(pathOf(name)), error) && fs::remove(asPath(pathOf(name)), error)) {
      if (name.find('/') == std::string::npos) break;
      name.resize(name.rfind('/'));
    }
  }
}

}  // namespace sugi::cli
