// The flags that say how graphs are drawn and where they go. Every command takes them.
#pragma once

#include "base/workers.hpp"
#include "cli/arguments.hpp"
#include "cli/named_files.hpp"
#include "sugi/sugi.hpp"

namespace sugi::cli {

struct Request {
  Options options;
  std::vector<std::string> formats;  // -T; after complete(), at least one and no fewer than outputs
  std::vector<std::string> outputs;  // -o; the nth goes with the nth format
  bool nameOutputs = false;          // -O
  bool quiet = false;
  bool verbose = false;
  int jobs = 0;  // 0: one for each processor

  std::string engine = "dot";
  int keptPositions = 0;   // the level of -n
  std::string inputScale;  // of -s
  bool layered = false;
  std::vector<std::string> fontFiles;
  std::optional<bool> systemFonts;  // if unset, they draw missing characters and measure nothing
  std::string likeFile;
  bool namesLibrary = false;            // -l
  std::optional<std::string> filePath;  // --file-path
  NamedFiles namedFiles;                // after complete()
};

// The letters of dot's flags, for Arguments::splitJoined().
constexpr std::string_view kJoinableSwitches = "OqvyxV?";
constexpr std::string_view kJoinableValued = "ToGNEAKl";

// The words of SUGI_FLAGS. Throws Failure.
std::vector<std::string> standingFlags();

// Takes the next argument if it is one of these flags. Throws Failure.
bool takeDrawingFlag(Arguments& arguments, Request& request);

// Checks the flags, reads the files that they name, and connects the options to the file system.
// Throws Failure.
void complete(Request& request);

// As many as -j asks for.
Workers workersFor(const Request& request);

}  // namespace sugi::cli
