#include "cli/includes/compilers.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/ascii.hpp"
#include "cli/includes/process.hpp"
#include "cli/system.hpp"
#include "includes/paths.hpp"

namespace sugi::cli {
namespace {

using namespace includes;

constexpr std::string_view kSeparator = kPathSeparators.substr(0, 1);

// An empty entry is the current folder.
std::vector<std::string> foldersIn(const char* variable) {
  const char* value = std::getenv(variable);
  std::vector<std::string> folders;
  if (value == nullptr || *value == '\0') return folders;
  const std::string list = std::string(value).append(kSeparator);
  for (std::string_view rest = list; !rest.empty();) {
    const std::string_view folder = ascii::takeUntil(rest, kSeparator);
    folders.push_back(folder.empty() ? "." : withForwardSlashes(folder));
  }
  return folders;
}

}  // namespace

Compilers::Compilers(std::string named, std::string checkout)
    : named_(std::move(named)),
      checkout_(std::move(checkout)),
      path_(foldersIn("PATH")),
      cpath_(foldersIn("CPATH")) {
  // With the last two, GCC writes files.
  for (const char* name : {"CPATH", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"}) setVariable(name, "");
  setVariable("LC_ALL", "C");
}

CompilerReply Compilers::run(const CompilerCall& call) {
  const auto isTrusted = [&](const std::string& path) {
    const std::string real = resolved(path);
    const auto holdsIt = [&](const std::string& folder) { return real == folder || isInside(real, folder); };
    return isAbsolute(path) && !real.empty() && !holdsIt(checkout_) &&
           std::none_of(call.untrustedFolders.begin(), call.untrustedFolders.end(), holdsIt);
  };
  const bool isNamed = call.program == named_;
  const std::string wanted = folderOf(call.program);
  std::string program = isNamed && !wanted.empty() ? call.program : "";
  std::string trustedPath;
  for (const std::string& folder : path_) {
    const bool isTrustedFolder = isTrusted(folder);
    if (isTrustedFolder) trustedPath.append(trustedPath.empty() ? "" : kSeparator).append(folder);
    if (!program.empty() || (!wanted.empty() && resolved(wanted) != resolved(folder))) continue;
    const std::string found = programIn(folder, nameOf(call.program));
    if (!found.empty() && (isNamed || (isTrustedFolder && isTrusted(found)))) program = found;
  }
  if (program.empty())
    return {false,
            isNamed ? "it is not on PATH" : "it is not on PATH outside the project and its build folder"};

  const std::lock_guard lock(mutex_);
  return runProgram(program, call.arguments, call.input, trustedPath);
}

}  // namespace sugi::cli
