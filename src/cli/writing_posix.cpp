// Writing files so that a full disk or an interrupt loses nothing.
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <tuple>

#include "cli/failure.hpp"
#include "cli/system.hpp"

namespace sugi::cli {
namespace {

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

int closeAfter(int file, int fault) { return close(file) != 0 && fault == 0 ? errno : fault; }

int writeStream(const std::string& path, std::string_view bytes) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return file < 0 ? errno : closeAfter(file, writeAll(file, bytes));
}

// For a file that cannot be replaced. The part beyond its old end goes first, so that a lack of room shows
// before anything is overwritten.
int overwrite(const std::string& path, const struct stat& earlier, std::string_view bytes) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return errno;
  const UninterruptedWrite uninterrupted;
  const auto writeAt = [&](std::size_t offset, std::string_view part) {
    return lseek(file, static_cast<off_t>(offset), SEEK_SET) < 0 ? errno : writeAll(file, part);
  };
  const std::string_view overlap = bytes.substr(0, static_cast<std::size_t>(earlier.st_size));
  int fault = writeAt(overlap.size(), bytes.substr(overlap.size()));
  if (fault == 0) fault = writeAt(0, overlap);
  const off_t size = fault == 0 ? static_cast<off_t>(bytes.size()) : earlier.st_size;
  if (ftruncate(file, size) != 0 && fault == 0) fault = errno;
  return closeAfter(file, fault);
}

std::string folderOf(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

int createTemporary(const std::string& folder, std::string& path) {
  static constinit std::atomic<unsigned> serial{0};
  static const std::string prefix = ".sugi-" + std::to_string(getpid()) + "-";
  while (true) {
    path = folder + prefix + std::to_string(serial++);
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0 || errno != EEXIST) return file;
  }
}

int replace(const std::string& path, const struct stat* earlier, std::string_view bytes) {
  const UninterruptedWrite uninterrupted;
  std::string temporary;
  const int file = createTemporary(folderOf(path), temporary);
  if (file < 0) return errno;
  // Only root may give a file away, and some file systems have no modes; the picture matters more.
  if (earlier != nullptr) {
    std::ignore = fchown(file, earlier->st_uid, earlier->st_gid);
    fchmod(file, earlier->st_mode & 0777);
  }
  int fault = closeAfter(file, writeAll(file, bytes));
  if (fault == 0 && std::rename(temporary.c_str(), path.c_str()) != 0) fault = errno;
  if (fault != 0) unlink(temporary.c_str());
  return fault;
}

int writeRegular(const std::string& path, const struct stat& earlier, std::string_view bytes) {
  if (earlier.st_nlink > 1) return overwrite(path, earlier, bytes);
  if (access(path.c_str(), W_OK) != 0) return errno;
  const int fault = replace(path, &earlier, bytes);
  // The folder is closed to us, or the file is a mount of its own.
  const bool irreplaceable = fault == EACCES || fault == EPERM || fault == EROFS || fault == EBUSY;
  return irreplaceable ? overwrite(path, earlier, bytes) : fault;
}

int writePath(std::string path, std::string_view bytes) {
  constexpr int kMostLinks = 40;
  for (int links = 0; links < kMostLinks; ++links) {
    if (path == kStandardStream || path == "/dev/stdout") return writeAll(STDOUT_FILENO, bytes);
    if (path == "/dev/stderr") return writeAll(STDERR_FILENO, bytes);
    if (path.starts_with("/dev/fd/") || path.starts_with("/proc/")) return writeStream(path, bytes);

    struct stat status {};
    if (lstat(path.c_str(), &status) != 0) return errno == ENOENT ? replace(path, nullptr, bytes) : errno;
    if (S_ISREG(status.st_mode)) return writeRegular(path, status, bytes);
    if (!S_ISLNK(status.st_mode)) return writeStream(path, bytes);

    char target[PATH_MAX];
    const ssize_t length = readlink(path.c_str(), target, sizeof target);
    if (length <= 0) return errno;
    path = (target[0] == '/' ? "" : folderOf(path)).append(target, static_cast<std::size_t>(length));
  }
  return ELOOP;
}

}  // namespace

void writeOutput(const std::string& path, std::string_view bytes) {
  const int fault = writePath(path, bytes);
  if (fault == 0) return;
  throw Failure{"can't write " + (path == kStandardStream ? "<stdout>" : path) + ": " + std::strerror(fault)};
}

void printMessage(std::string_view text) { writeAll(STDERR_FILENO, text); }

}  // namespace sugi::cli
