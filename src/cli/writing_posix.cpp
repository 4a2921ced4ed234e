// Writing files so that a full disk or an interrupt loses nothing.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>

#include "cli/failure.hpp"
#include "cli/node.hpp"
#include "cli/system.hpp"

#ifdef __linux__
#include <sys/xattr.h>
#endif
#ifdef __APPLE__
#include <copyfile.h>
#endif

namespace sugi::cli {
namespace {

#ifdef __EMSCRIPTEN__
// Node takes the signals, and holds them while one of these lives.
struct UninterruptedWrite {
  UninterruptedWrite() { node::setWriting(true); }
  UninterruptedWrite(const UninterruptedWrite&) = delete;
  UninterruptedWrite& operator=(const UninterruptedWrite&) = delete;
  ~UninterruptedWrite() { node::setWriting(false); }
};
#else
// A signal handler can reach only globals.
constinit std::atomic<int> writesUnderWay{0};
constinit std::atomic<int> heldSignal{0};

void dieOf(int signalNumber) {
  std::signal(signalNumber, SIG_DFL);
  std::raise(signalNumber);
}

void holdSignal(int signalNumber) {
  heldSignal = signalNumber;
  if (writesUnderWay == 0) dieOf(signalNumber);
}

void installHandlers() {
  struct sigaction hold {};
  hold.sa_handler = holdSignal;
  hold.sa_flags = SA_RESTART;
  for (const int signalNumber : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction before {};
    sigaction(signalNumber, &hold, &before);
    if (before.sa_handler == SIG_IGN) sigaction(signalNumber, &before, nullptr);  // as under nohup
  }
  std::signal(SIGXFSZ, SIG_IGN);  // so that the write fails, and can be undone
}

// While one of these lives in any thread, a signal waits; the last to go ends the process.
class UninterruptedWrite {
 public:
  UninterruptedWrite() {
    static constinit std::once_flag installed;
    std::call_once(installed, installHandlers);
    ++writesUnderWay;
    if (heldSignal == 0) return;
    leave();
    while (true) pause();
  }
  UninterruptedWrite(const UninterruptedWrite&) = delete;
  UninterruptedWrite& operator=(const UninterruptedWrite&) = delete;
  ~UninterruptedWrite() { leave(); }

 private:
  static void leave() {
    if (--writesUnderWay == 0 && heldSignal != 0) dieOf(heldSignal);
  }
};
#endif

// These return 0 or an error number.

int writeAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {  // the caller left its pipe non-blocking
      pollfd waited{file, POLLOUT, 0};
      poll(&waited, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

int writeContents(int file, const Contents& contents) {
  return contents([file](std::string_view part) { return writeAll(file, part); });
}

int closeAfter(int file, int fault) { return close(file) != 0 && fault == 0 ? errno : fault; }

int writeStream(const std::string& path, const Contents& contents) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return file < 0 ? errno : closeAfter(file, writeContents(file, contents));
}

// For a file that cannot be replaced. The part beyond its old end goes first, so that a lack of room shows
// before anything is overwritten.
int overwrite(const std::string& path, const struct stat& earlier, const Contents& contents) {
  std::string whole;
  const auto keep = [&](std::string_view part) {
    whole += part;
    return 0;
  };
  if (const int fault = contents(keep); fault != 0) return fault;
  const std::string_view bytes = whole;
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return errno;
  const UninterruptedWrite uninterrupted;
  const auto writeAt = [&](std::size_t offset, std::string_view part) {
    return lseek(file, static_cast<off_t>(offset), SEEK_SET) < 0 ? errno : writeAll(file, part);
  };
  const std::string_view overlap = bytes.substr(0, static_cast<std::size_t>(earlier.st_size));
  const std::string before = readRegularFile(path, std::ssize(overlap)).value_or("");
  int fault = writeAt(overlap.size(), bytes.substr(overlap.size()));
  if (fault == 0) {
    fault = writeAt(0, overlap);
    if (fault != 0) writeAt(0, before);  // this gets as far as that did
  }
  const off_t size = fault == 0 ? static_cast<off_t>(bytes.size()) : earlier.st_size;
  if (ftruncate(file, size) != 0 && fault == 0) fault = errno;
  return closeAfter(file, fault);
}

std::string folderOf(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

int createTemporary(const std::string& folder, mode_t mode, std::string& path) {
  static constinit std::atomic<unsigned> serial{0};
  static const std::string prefix = ".sugi-" + std::to_string(getpid()) + "-";
  while (true) {
    path = folder + prefix + std::to_string(serial++);
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file >= 0 || errno != EEXIST) return file;
  }
}

#ifdef __linux__
// Asks for the size, and then for the bytes.
template <class Ask>
std::optional<std::string> fetched(const Ask& ask) {
  const ssize_t size = ask(nullptr, 0);
  if (size < 0) return std::nullopt;
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (size > 0 && ask(bytes.data(), bytes.size()) != size) return std::nullopt;
  return bytes;
}

// An access control list is one of them. Nothing if one cannot be read.
std::optional<std::map<std::string, std::string>> extendedAttributesOf(const char* path) {
  std::map<std::string, std::string> attributes;
  const auto names = fetched([&](char* to, std::size_t room) { return listxattr(path, to, room); });
  if (!names) return errno == ENOTSUP ? std::optional(attributes) : std::nullopt;
  for (const char* name = names->c_str(); *name != '\0'; name += std::strlen(name) + 1) {
    const auto value = fetched([&](char* to, std::size_t room) { return getxattr(path, name, to, room); });
    if (!value) return std::nullopt;
    attributes[name] = *value;
  }
  return attributes;
}

bool copyExtendedAttributes(const char* from, const char* to) {
  const auto wanted = extendedAttributesOf(from);
  auto inherited = extendedAttributesOf(to);  // from the folder
  if (!wanted || !inherited) return false;
  for (const auto& [name, value] : *wanted) {
    const auto had = inherited->extract(name);
    if (had && had.mapped() == value) continue;
    if (setxattr(to, name.c_str(), value.data(), value.size(), 0) != 0) return false;
  }
  return std::all_of(inherited->begin(), inherited->end(),
                     [&](const auto& extra) { return removexattr(to, extra.first.c_str()) == 0; });
}
#elif defined(__APPLE__)
bool copyExtendedAttributes(const char* from, const char* to) {
  return copyfile(from, to, nullptr, COPYFILE_ACL | COPYFILE_XATTR) == 0;
}
#else
// They cannot be read here, as in Node. The file is then overwritten, which keeps them.
bool copyExtendedAttributes(const char* /*from*/, const char* /*to*/) { return false; }
#endif

// Gives the temporary file the earlier one's owner and permissions. Only root may give a file away.
bool takeOver(const std::string& path, const struct stat& earlier, const std::string& temporary, int file) {
  return fchown(file, earlier.st_uid, earlier.st_gid) == 0 &&
         copyExtendedAttributes(path.c_str(), temporary.c_str()) && fchmod(file, earlier.st_mode & 0777) == 0;
}

int replace(const std::string& path, const struct stat* earlier, const Contents& contents) {
  const UninterruptedWrite uninterrupted;
  std::string temporary;
  const int file = createTemporary(folderOf(path), earlier != nullptr ? 0600 : 0666, temporary);
  if (file < 0) return errno;
  const bool alike = earlier == nullptr || takeOver(path, *earlier, temporary, file);
  int fault = closeAfter(file, alike ? writeContents(file, contents) : EPERM);
  if (fault == 0 && std::rename(temporary.c_str(), path.c_str()) != 0) fault = errno;
  if (fault != 0) unlink(temporary.c_str());
  return fault;
}

int writeRegular(const std::string& path, const struct stat& earlier, const Contents& contents) {
  if (earlier.st_nlink > 1) return overwrite(path, earlier, contents);
  if (access(path.c_str(), W_OK) != 0) return errno;
  const int fault = replace(path, &earlier, contents);
  // The folder is closed to us, the file is someone else's, or it is a mount of its own.
  const bool irreplaceable = fault == EACCES || fault == EPERM || fault == EROFS || fault == EBUSY;
  return irreplaceable ? overwrite(path, earlier, contents) : fault;
}

// Where a path leads once its links are followed, even if nothing is there yet.
struct Destination {
  enum class Kind : std::uint8_t { StandardOutput, StandardError, Stream, File, Absent, Unreachable };

  Kind kind = Kind::Unreachable;
  std::string path{};
  struct stat status {};
  int fault = 0;  // why it is unreachable
};

Destination destinationOf(std::string path) {
  using Kind = Destination::Kind;
  constexpr int kMostLinks = 40;
  for (int links = 0; links < kMostLinks; ++links) {
    if (path == kStandardStream || path == "/dev/stdout") return {Kind::StandardOutput};
    if (path == "/dev/stderr") return {Kind::StandardError};
    if (path.starts_with("/dev/fd/") || path.starts_with("/proc/")) return {Kind::Stream, path};

    struct stat status {};
    if (lstat(path.c_str(), &status) != 0)
      return errno == ENOENT ? Destination{Kind::Absent, path} : Destination{.fault = errno};
    if (!S_ISLNK(status.st_mode)) return {S_ISREG(status.st_mode) ? Kind::File : Kind::Stream, path, status};

    char target[PATH_MAX];
    const ssize_t length = readlink(path.c_str(), target, sizeof target);
    if (length <= 0) return {.fault = errno};
    path = (target[0] == '/' ? "" : folderOf(path)).append(target, static_cast<std::size_t>(length));
  }
  return {.fault = ELOOP};
}

int writeTo(const Destination& to, const Contents& contents) {
  switch (to.kind) {
    case Destination::Kind::StandardOutput: return writeContents(STDOUT_FILENO, contents);
    case Destination::Kind::StandardError: return writeContents(STDERR_FILENO, contents);
    case Destination::Kind::Stream: return writeStream(to.path, contents);
    case Destination::Kind::File: return writeRegular(to.path, to.status, contents);
    case Destination::Kind::Absent: return replace(to.path, nullptr, contents);
    default: return to.fault;
  }
}

}  // namespace

void writeOutput(const std::string& path, const Contents& contents) {
  const int fault = writeTo(destinationOf(path), contents);
  if (fault == 0) return;
  throw Failure{"can't write " + (path == kStandardStream ? "<stdout>" : path) + ": " + std::strerror(fault)};
}

std::string placeOf(const std::string& path) {
  const Destination to = destinationOf(path);
  if (to.kind != Destination::Kind::File && to.kind != Destination::Kind::Absent) return "";
  const std::string folder = folderOf(to.path);
  struct stat status {};
  if (stat((folder + '.').c_str(), &status) != 0) return to.path;
  return std::to_string(status.st_dev) + ':' + std::to_string(status.st_ino) + '/' +
         to.path.substr(folder.size());
}

void printMessage(std::string_view text) { writeAll(STDERR_FILENO, text); }

}  // namespace sugi::cli
