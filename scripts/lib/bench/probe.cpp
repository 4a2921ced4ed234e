// The benchmark's two helpers. Python is too big for either: a child inherits its parent's peak memory.
//   probe run CPU_SECONDS PROGRAM ARG...  prints the wait status, CPU seconds, wall seconds and peak
//   kilobytes probe floor [INPUT OUTPUT BYTES]...   reads each input and writes that many bytes, and does
//   nothing else
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

double seconds(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

int run(rlim_t cpuSeconds, char** command) {
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    const rlimit limit{cpuSeconds, cpuSeconds};
    setrlimit(RLIMIT_CPU, &limit);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    execvp(command[0], command);
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) return 1;
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  std::printf("%d %.6f %.6f %ld\n", status, seconds(usage.ru_utime) + seconds(usage.ru_stime), wall.count(),
              usage.ru_maxrss);
  return 0;
}

// An input of "-" was read already, for another output.
bool readAndWrite(const char* inputPath, const char* outputPath, long bytes) {
  static std::array<char, 1 << 16> buffer;
  if (std::string_view(inputPath) != "-") {
    const int input = open(inputPath, O_RDONLY);
    if (input < 0) return false;
    while (read(input, buffer.data(), buffer.size()) > 0) continue;
    close(input);
  }
  const int output = open(outputPath, O_WRONLY | O_CREAT | O_TRUNC, 0644);
  while (bytes > 0) {
    const long written = write(output, buffer.data(), std::min<long>(bytes, buffer.size()));
    if (written <= 0) return false;
    bytes -= written;
  }
  return close(output) == 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 3 && std::string_view(argv[1]) == "run")
    return run(std::strtoul(argv[2], nullptr, 10), argv + 3);
  if (argc < 2 || std::string_view(argv[1]) != "floor") return 2;
  for (int i = 2; i + 2 < argc; i += 3) {
    if (!readAndWrite(argv[i], argv[i + 1], std::strtol(argv[i + 2], nullptr, 10))) return 1;
  }
  return 0;
}
