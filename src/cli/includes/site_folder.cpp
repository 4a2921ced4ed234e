#include "cli/includes/site_folder.hpp"

#include <algorithm>

#include "cli/failure.hpp"
#include "cli/system.hpp"
#include "includes/graph/names.hpp"
#include "includes/paths.hpp"
#include "includes/site/page_names.hpp"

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
  const std::vector<std::string> old = oldPages();
  // By identity, since a disk that ignores case finds the old "A.h.html" under the new name "a.h.html".
  std::set<std::string> leaving;
  for (const std::string& name : old) leaving.insert(identityOf(pathOf(name)));
  for (const std::string& name : names_) checkWayTo(name, leaving);
  for (const std::string& name : old) remove(name);

  std::error_code error;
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

std::vector<std::string> SiteFolder::oldPages() const {
  std::error_code error;
  std::vector<std::string> old;
  for (const std::string_view top : includes::kPageFolders) {
    fs::recursive_directory_iterator entry(asPath(pathOf(std::string(top))),
                                           fs::directory_options::skip_permission_denied, error);
    for (; entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      std::string name = asText(entry->path()).substr(pathOf("").size());
      if (name.ends_with(".html") && !std::binary_search(names_.begin(), names_.end(), name) && isOwn(name))
        old.push_back(std::move(name));
    }
  }
  return old;
}

void SiteFolder::checkWayTo(const std::string& name, const std::set<std::string>& leaving) const {
  std::error_code error;
  const auto checkLeaves = [&](const fs::path& path) {
    if (fs::is_regular_file(fs::symlink_status(path, error)) && leaving.contains(identityOf(asText(path))))
      return;
    throw Failure{asText(path) +
                  " is in the way, and sugi did not write it; move it, or choose another folder for --site"};
  };
  for (std::size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
    const fs::path folder = asPath(pathOf(name.substr(0, slash)));
    if (fs::exists(fs::symlink_status(folder, error)) && !fs::is_directory(folder, error))
      checkLeaves(folder);
  }
  const fs::path path = asPath(pathOf(name));
  const fs::file_status status = fs::symlink_status(path, error);
  if (!fs::exists(status) || isOwn(name)) return;
  if (!fs::is_directory(status) || fs::is_empty(path, error)) return checkLeaves(path);
  // A folder goes with its last page.
  for (fs::recursive_directory_iterator entry(path, error); entry != fs::recursive_directory_iterator();
       entry.increment(error)) {
    if (!fs::is_directory(entry->symlink_status(error)) || fs::is_empty(entry->path(), error))
      checkLeaves(entry->path());
  }
}

// The page, then each folder that this leaves empty, but never a link to one.
void SiteFolder::remove(std::string name) const {
  std::error_code error;
  while (!fs::is_symlink(asPath(pathOf(name)), error) && fs::remove(asPath(pathOf(name)), error)) {
    if (name.find('/') == std::string::npos) break;
    name.resize(name.rfind('/'));
  }
}

}  // namespace sugi::cli
