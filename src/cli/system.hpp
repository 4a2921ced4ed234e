// All that the command line asks of the operating system. Paths are UTF-8.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

// For files that a graph names: nothing for a pipe or device, or if it has more than `most` bytes.
std::optional<std::string> readRegularFile(const std::string& path, std::int64_t most);

// The file appears whole or not at all, also if the process is interrupted; until then an earlier one stays.
// Throws Failure. Any thread may call this.
void writeOutput(const std::string& path, std::string_view bytes);

// To standard error.
void printMessage(std::string_view text);

// Empty if the folder cannot be read.
std::vector<std::string> namesIn(const std::string& folder);

// The absolute form of a path that is relative to this program's folder. Empty if there is no such file.
std::string besideProgram(const std::string& relative);

bool inputIsTerminal();
bool messagesGoToTerminal();
int processorCount();

}  // namespace sugi::cli
