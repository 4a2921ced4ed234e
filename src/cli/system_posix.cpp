#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <utility>

#include "base/ascii.hpp"
#include "cli/failure.hpp"
#include "cli/node.hpp"
#include "cli/system.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __linux__
#include <sched.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace sugi::cli {
namespace {

// Returns 0 or an error number. Reading a regular file takes one call, since its size is known.
int readAll(int file, const struct stat& status, std::int64_t most, std::string& bytes) {
  constexpr std::size_t kFirstPiece = 1 << 14;
  const bool sized = S_ISREG(status.st_mode) && status.st_size > 0;
  bytes.resize(sized ? static_cast<std::size_t>(std::min<std::int64_t>(status.st_size, most)) + 1
                     : kFirstPiece);
  std::size_t filled = 0;
  while (std::cmp_less_equal(filled, most)) {
    if (filled == bytes.size()) bytes.resize(filled + std::min<std::uint64_t>(filled, most - filled + 1));
    const ssize_t count = read(file, bytes.data() + filled, bytes.size() - filled);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return errno;
    filled += static_cast<std::size_t>(count);
    if (count == 0 || (sized && std::cmp_equal(filled, status.st_size))) break;
  }
  bytes.resize(filled);
  return 0;
}

}  // namespace

std::vector<std::string> startProcess(int argc, char** argv) {
#ifdef __GLIBC__
  // Memory that goes back to the system after one graph would have to be faulted in again for the next.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_TOP_PAD, 4 << 20);
#endif
  return {argv, argv + argc};
}

void readInput(const std::string& path, std::int64_t most, std::string& bytes) {
  const bool standard = path == kStandardStream;
  const int file = standard ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  struct stat status {};
  const int fault = file < 0 || fstat(file, &status) != 0 ? errno : readAll(file, status, most, bytes);
  if (file >= 0 && !standard) close(file);
  if (fault != 0) throw Failure{"can't open " + (standard ? "<stdin>" : path) + ": " + std::strerror(fault)};
}

std::optional<std::string> readRegularFile(const std::string& path, std::int64_t most) {
  // Merely opening a device may have an effect, so look first.
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  std::string bytes;
  if (file < 0) return bytes;
  const int fault = readAll(file, status, most, bytes);
  close(file);
  if (fault != 0) bytes.clear();
  return bytes;
}

std::string identityOf(const std::string& path) {
  struct stat status {};
  const int fault = path == kStandardStream ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status);
  if (fault != 0 || !S_ISREG(status.st_mode)) return "";
  return std::to_string(status.st_dev) + ':' + std::to_string(status.st_ino);
}

std::string resolved(const std::string& path) {
  char absolute[PATH_MAX];
  return realpath(path.c_str(), absolute) != nullptr ? absolute : "";
}

std::vector<FolderEntry> entriesIn(const std::string& folder) {
  std::vector<FolderEntry> entries;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
  while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
    struct stat status {};
    const bool leadsToFolder = (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN) &&
                               fstatat(dirfd(listing.get()), entry->d_name, &status, 0) == 0 &&
                               S_ISDIR(status.st_mode);
    entries.push_back({entry->d_name, entry->d_type == DT_DIR || leadsToFolder});
  }
  return entries;
}

FontFile mapFile(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  const auto size = static_cast<std::size_t>(status.st_size);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return {};
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (start == MAP_FAILED) return {};
  return {{static_cast<const char*>(start), size}, {start, [size](void* mapped) { munmap(mapped, size); }}};
}

std::vector<std::string> systemFontFolders() {
  std::vector<std::string> folders;
  const auto addWithin = [&](const char* variable, std::string_view relative) {
    const char* value = std::getenv(variable);
    for (std::string_view rest = value != nullptr ? value : ""; !rest.empty();) {
      const std::string_view parent = ascii::takeUntil(rest, ":");
      if (parent.starts_with('/')) folders.push_back(std::string(parent).append(relative));
    }
  };
#if defined(__APPLE__) || defined(__EMSCRIPTEN__)  // WebAssembly may run on either kind of system
  addWithin("HOME", "/Library/Fonts");
  folders.insert(folders.end(), {"/Library/Fonts", "/System/Library/Fonts"});
#endif
#ifndef __APPLE__
  addWithin("XDG_DATA_HOME", "/fonts");
  addWithin("HOME", "/.local/share/fonts");
  addWithin("HOME", "/.fonts");
  addWithin("XDG_DATA_DIRS", "/fonts");
  folders.insert(folders.end(), {"/usr/local/share/fonts", "/usr/share/fonts"});
#endif
  addWithin("CONDA_PREFIX", "/fonts");
  return folders;
}

std::string programPath() {
#ifdef __APPLE__
  char path[PATH_MAX];
  std::uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? resolved(path) : "";
#elif defined(__EMSCRIPTEN__)
  return resolved(node::programPath());
#else
  return resolved("/proc/self/exe");
#endif
}

std::string cacheFolder() {
  const char* stated = std::getenv("XDG_CACHE_HOME");
  if (stated != nullptr && *stated == '/') return stated;
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home != '/') return "";
#ifdef __APPLE__
  return std::string(home) + "/Library/Caches";
#else
  return std::string(home) + "/.cache";
#endif
}

bool holdsProgram(const std::string& folder, std::string_view name) {
  const std::string identity = identityOf(folder + '/' + std::string(name));
  return !identity.empty() && identity == identityOf(programPath());
}

// Another process may be doing the same, so what counts is the outcome.
void linkProgram(const std::string& folder, std::string_view name) {
  const std::string link = folder + '/' + std::string(name);
  int fault = 0;
  for (std::size_t end = 0; fault == 0 && (end = link.find('/', end + 1)) != std::string::npos;) {
    const std::string part = link.substr(0, end);
    if (resolved(part).empty() && mkdir(part.c_str(), 0755) != 0 && errno != EEXIST) fault = errno;
  }
  if (fault == 0 && symlink(programPath().c_str(), link.c_str()) != 0) fault = errno;
  if (!holdsProgram(folder, name)) throw Failure{"can't make the link " + link + ": " + std::strerror(fault)};
}

bool inputIsTerminal() { return isatty(STDIN_FILENO) != 0; }

bool messagesGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

int processorCount() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace sugi::cli
