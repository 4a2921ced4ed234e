#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "cli/includes/process.hpp"
#include "cli/node.hpp"
#include "includes/paths.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it

namespace sugi::cli {
namespace {

#ifndef __EMSCRIPTEN__
class Pipe {
 public:
  Pipe() : isOpen_(pipe(ends_) == 0) {}
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    closeWritingEnd();
    if (isOpen_) close(ends_[0]);
  }

  bool isOpen() const { return isOpen_; }
  int readingEnd() const { return ends_[0]; }
  int writingEnd() const { return ends_[1]; }
  void closeWritingEnd() {
    if (ends_[1] >= 0) close(std::exchange(ends_[1], -1));
  }

 private:
  int ends_[2] = {-1, -1};
  bool isOpen_;
};
#endif

std::vector<char*> pointersTo(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

std::string programIn(const std::string& folder, const std::string& name) {
  const std::string path = includes::joinPath(folder, name);
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0 ? path
                                                                                                        : "";
}

void setVariable(const char* name, const char* value) {
  if (*value == '\0') {
    unsetenv(name);
  } else {
    setenv(name, value, 1);
  }
}

CompilerReply runProgram(const std::string& program, const std::vector<std::string>& arguments,
                         std::string_view input, const std::string& path) {
  std::vector<std::string> words = {program};
  words.insert(words.end(), arguments.begin(), arguments.end());
  // An empty PATH would mean the current folder.
  std::vector<std::string> variables = {"PATH=" + (path.empty() ? "/" : path)};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("PATH=")) variables.emplace_back(*variable);
  }
#ifdef __EMSCRIPTEN__
  return node::run(pointersTo(words).data(), pointersTo(variables).data(), std::string(input));
#else
  Pipe in;
  Pipe out;
  if (!in.isOpen() || !out.isOpen() || write(in.writingEnd(), input.data(), input.size()) < 0)
    return {false, std::strerror(errno)};
  in.closeWritingEnd();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.readingEnd(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.writingEnd(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.writingEnd(), STDERR_FILENO);
  // A server that a wrapper leaves behind must not hold the pipe open.
  if (out.writingEnd() > STDERR_FILENO) posix_spawn_file_actions_addclose(&actions, out.writingEnd());
  pid_t child = 0;
  const int fault = posix_spawn(&child, program.c_str(), &actions, nullptr, pointersTo(words).data(),
                                pointersTo(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (fault != 0) return {false, std::strerror(fault)};
  out.closeWritingEnd();

  CompilerReply reply;
  char block[4096];
  for (ssize_t count = 0; (count = read(out.readingEnd(), block, sizeof block)) != 0;) {
    if (count < 0 && errno != EINTR) break;
    if (count > 0) reply.output.append(block, static_cast<std::size_t>(count));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  reply.ok = status == 0;
  return reply;
#endif
}

}  // namespace sugi::cli
