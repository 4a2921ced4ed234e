// All that the command line asks of the operating system. Paths are UTF-8.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sugi/fonts.hpp"

namespace sugi::cli {

// As a path, this means standard input or standard output.
constexpr std::string_view kStandardStream = "-";

#ifdef _WIN32
constexpr std::string_view kPathSeparators = ";";
#else
constexpr std::string_view kPathSeparators = ":;";
#endif

// Comes first. Returns the program's name and its arguments.
std::vector<std::string> startProcess(int argc, char** argv);

// Replaces `bytes`. It stops a little past `most`, so that the caller can refuse an endless input.
// Throws Failure if the file cannot be read.
void readInput(const std::string& path, std::int64_t most, std::string& bytes);

// For files that a graph names: nothing unless it is a regular file, and empty if it cannot be read. It stops
// a little past `most` too.
std::optional<std::string> readRegularFile(const std::string& path, std::int64_t most);

// These tell whether two paths lead to one file, whatever their spelling and links. Both are empty for a
// stream, device or pipe, in which one write replaces no other.
std::string identityOf(const std::string& path);  // of a file that exists; for "-", of standard input
std::string placeOf(const std::string& path);     // of where writeOutput() would put one

// Absolute, with links resolved and "/" between its parts. Empty if there is no such file.
std::string resolved(const std::string& path);

// Hands the bytes of a file to `put` in parts, and may be asked to do so again. Both answer 0 or an error
// number.
using Contents = std::function<int(const std::function<int(std::string_view)>& put)>;

// The file appears whole or not at all, also if the process is interrupted; until then an earlier one stays.
// Its owner and permissions are kept. Throws Failure. Any thread may call this.
void writeOutput(const std::string& path, const Contents& contents);

inline void writeOutput(const std::string& path, std::string_view bytes) {
  writeOutput(path, [bytes](const auto& put) { return put(bytes); });
}

// To standard error.
void printMessage(std::string_view text);

struct FolderEntry {
  std::string name;
  bool isFolder = false;  // or a link to one
};

// In no order. Empty if the folder cannot be read.
std::vector<FolderEntry> entriesIn(const std::string& folder);

// Mapped into memory. No bytes unless it is a regular file that can be read.
FontFile mapFile(const std::string& path);

// Where this platform installs fonts, the user's own first. They need not exist.
std::vector<std::string> systemFontFolders();

// As resolved() gives it. Empty if it is not known.
std::string programPath();

// The user's folder for what programs can make again. It may not exist yet. Empty if there is none.
std::string cacheFolder();

// Whether the folder holds this program under that name.
bool holdsProgram(const std::string& folder, std::string_view name);

// Sees to that, and makes the folder if need be. Throws Failure.
void linkProgram(const std::string& folder, std::string_view name);

bool inputIsTerminal();
bool messagesGoToTerminal();
int processorCount();

}  // namespace sugi::cli
