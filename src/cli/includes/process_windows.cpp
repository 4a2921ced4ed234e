#ifdef _WIN32
#define NOMINMAX 1
#include <windows.h>

#include <cstdlib>
#include <memory>

#include "cli/includes/process.hpp"
#include "includes/paths.hpp"

namespace sugi::cli {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

struct Pipe {
  Pipe() {
    constexpr DWORD kCapacity = 8192;
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    HANDLE ends[2] = {};
    if (CreatePipe(&ends[0], &ends[1], &inherited, kCapacity) == 0) return;
    readingEnd.reset(ends[0]);
    writingEnd.reset(ends[1]);
  }

  Handle readingEnd{nullptr, CloseHandle};
  Handle writingEnd{nullptr, CloseHandle};
};

std::wstring wide(const std::string& text) { return includes::asPath(text).wstring(); }

}  // namespace

// Only an .exe, since a batch file would be run by a shell.
std::string programIn(const std::string& folder, const std::string& name) {
  const std::string path = includes::joinPath(folder, name.ends_with(".exe") ? name : name + ".exe");
  std::error_code error;
  return std::filesystem::is_regular_file(includes::asPath(path), error) ? path : "";
}

void setVariable(const char* name, const char* value) { _putenv_s(name, value); }

CompilerReply runProgram(const std::string& program, const std::vector<std::string>& arguments,
                         std::string_view input, const std::string& path) {
  Pipe in;
  Pipe out;
  DWORD count = 0;
  if (!in.writingEnd || !out.writingEnd ||
      WriteFile(in.writingEnd.get(), input.data(), static_cast<DWORD>(input.size()), &count, nullptr) == 0) {
    return {false, "there is no pipe to it"};
  }
  in.writingEnd.reset();

  // No argument holds a quote or a backslash.
  std::wstring line = L'"' + wide(program) + L'"';
  for (const std::string& argument : arguments) line += L" \"" + wide(argument) + L'"';
  SetEnvironmentVariableW(L"PATH", wide(path).c_str());
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = in.readingEnd.get();
  startup.hStdOutput = startup.hStdError = out.writingEnd.get();
  PROCESS_INFORMATION started{};
  if (CreateProcessW(wide(program).c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                     &startup, &started) == 0)
    return {false, "it cannot be started"};
  const Handle child(started.hProcess, CloseHandle);
  CloseHandle(started.hThread);
  out.writingEnd.reset();

  CompilerReply reply;
  char block[4096];
  while (ReadFile(out.readingEnd.get(), block, sizeof block, &count, nullptr) != 0)
    reply.output.append(block, count);
  WaitForSingleObject(child.get(), INFINITE);
  DWORD status = 1;
  reply.ok = GetExitCodeProcess(child.get(), &status) != 0 && status == 0;
  return reply;
}

}  // namespace sugi::cli
#endif
