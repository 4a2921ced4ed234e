#include "cli/includes/disk_files.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cli/failure.hpp"
#include "cli/system.hpp"
#include "includes/paths.hpp"

namespace sugi::cli {
namespace {

using includes::asPath;
using includes::asText;

namespace fs = std::filesystem;

bool isPresent(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

std::string realPath(const fs::path& path) {
  std::error_code error;
  return asText(fs::canonical(path, error));
}

bool liesIn(std::string_view path, std::string_view folder) {
  return path == folder || includes::isInside(path, folder);
}

bool isWorthSearching(const fs::path& folder, std::string_view name) {
  return name != "node_modules" && name != "CMakeFiles" && name != "meson-private" &&
         !isPresent(folder / "CACHEDIR.TAG");
}

// The scanner reads files without an extension to see what they are. It is spared programs and data.
bool mayBeSource(const fs::directory_entry& file) {
  constexpr std::uintmax_t kLargestBareHeader = 1 << 20;
  std::error_code error;
  return file.is_regular_file(error) &&
         (file.path().has_extension() || file.file_size(error) <= kLargestBareHeader);
}

// With include/lib linked to src, src/a.h is also known as include/lib/a.h.
void addNamesThroughLinks(std::vector<std::string>& files, const std::vector<fs::path>& links) {
  const std::size_t count = files.size();
  for (const fs::path& link : links) {
    const std::string target = realPath(link);
    for (std::size_t i = 0; i < count && target.size() > 1; ++i) {
      if (liesIn(files[i], target)) files.push_back(asText(link) + files[i].substr(target.size()));
    }
  }
}

// Searching all that lies below one of the others would take long, and find strangers' headers.
bool mayBeProject(const fs::path& folder) {
  const char* home = std::getenv("HOME");
  return folder.has_relative_path() && folder != "/usr" && folder != "/usr/local" && folder != "/tmp" &&
         (home == nullptr || folder != asPath(home));
}

bool isCheckout(const fs::path& folder) {
  return isPresent(folder / ".git") || isPresent(folder / ".hg") || isPresent(folder / ".svn");
}

// Subfolders have build files too, but only the top one declares the project.
bool declaresProject(const fs::path& buildFile) {
  constexpr std::int64_t kLargestBuildFile = 1 << 20;
  const std::string text = '\n' + readRegularFile(asText(buildFile), kLargestBuildFile).value_or("");
  return text.find("\nproject") != std::string::npos || text.find("\nPROJECT") != std::string::npos;
}

bool isTopOfSources(const fs::path& folder) {
  return declaresProject(folder / "CMakeLists.txt") || declaresProject(folder / "meson.build") ||
         isPresent(folder / "configure") || (isPresent(folder / "src") && isPresent(folder / "include"));
}

}  // namespace

std::string DiskFiles::findFile(const std::string& path) {
#ifdef _WIN32
  std::error_code error;
  return fs::is_regular_file(asPath(path), error) ? realPath(asPath(path)) : "";
#else
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
  std::string real = realPath(path);
  if (status.st_nlink <= 1) return real;
  const std::lock_guard lock(mutex_);
  return hardLinks_.try_emplace({status.st_dev, status.st_ino}, real).first->second;
#endif
}

std::string DiskFiles::findFolder(const std::string& path) {
  std::error_code error;
  return fs::is_directory(asPath(path), error) ? realPath(asPath(path)) : "";
}

std::optional<std::string> DiskFiles::read(const std::string& path) {
  std::string bytes;
  try {
    readInput(path, mostBytes_, bytes);
  } catch (const Failure&) {
    return std::nullopt;
  }
  if (std::cmp_less_equal(bytes.size(), mostBytes_)) return bytes;
  const std::lock_guard lock(mutex_);
  tooLarge_.insert(path);
  return std::nullopt;
}

std::string DiskFiles::firstTooLarge() const {
  const std::lock_guard lock(mutex_);
  return tooLarge_.empty() ? "" : *tooLarge_.begin();
}

std::vector<std::string> DiskFiles::list(const std::string& folder) {
  std::vector<std::string> files;
  std::vector<fs::path> links;
  std::vector<fs::path> pending{asPath(folder)};
  while (!pending.empty()) {
    std::error_code error;
    fs::directory_iterator entry(pending.back(), error);
    pending.pop_back();
    for (; entry != fs::directory_iterator(); entry.increment(error)) {
      const std::string name = asText(entry->path().filename());
      if (name.starts_with('.')) continue;
      if (!entry->is_directory(error)) {
        if (mayBeSource(*entry)) files.push_back(asText(entry->path()));
      } else if (isWorthSearching(entry->path(), name)) {
        (entry->is_symlink(error) ? links : pending).push_back(entry->path());
      }
    }
  }
  addNamesThroughLinks(files, links);
  return files;
}

std::string projectRoot(const std::string& folder, const std::string& current) {
  std::vector<fs::path> around;
  for (fs::path at = asPath(folder); mayBeProject(at); at = at.parent_path()) around.push_back(at);
  const auto checkout = std::find_if(around.begin(), around.end(), isCheckout);
  if (checkout != around.end()) return asText(*checkout);
  const bool isInCurrent = liesIn(folder, current) && mayBeProject(asPath(current));
  if (isInCurrent && isTopOfSources(asPath(current))) return current;
  const auto top = std::find_if(around.begin(), around.end(), isTopOfSources);
  if (top != around.end()) return asText(*top);
  return isInCurrent ? current : folder;
}

}  // namespace sugi::cli
