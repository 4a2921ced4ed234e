// From a drawing to the files and messages that the flags ask for.
#pragma once

#include "cli/request.hpp"

namespace sugi::cli {

// One graph in all the formats of a request.
struct Rendering {
  bool ok = true;  // false after any error, even one that leaves a picture
  std::string messages;
  std::vector<std::string> outputs;  // by format; empty unless all of them could be rendered
};

// The text to print, without the warnings under -q.
std::string messagesOf(const Diagnostics& diagnostics, const Request& request);

Rendering renderAll(const Drawing& drawing, const Request& request);

// For -O: writes the nth graph (from 1) of an input beside it. A fault becomes a message.
void writeBeside(Rendering& rendering, const Request& request, const std::string& input, int number);

// Writes to the files of -o if this is the first graph; the rest go to standard output.
void writeInTurn(Rendering& rendering, const Request& request, bool first);

// All of the above for a command that draws one graph; -O names the files after `input`.
// Returns the exit code.
int deliver(const Drawing& drawing, const Request& request, const std::string& input);

}  // namespace sugi::cli
