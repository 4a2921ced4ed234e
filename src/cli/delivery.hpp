// From a drawing to the files and messages that the flags ask for.
#pragma once

#include "cli/failure.hpp"
#include "cli/output_guard.hpp"
#include "cli/request.hpp"

namespace sugi::cli {

// One graph in all the formats of a request.
struct Rendering {
  bool ok = true;  // false after any error, even one that leaves a picture
  std::string messages;
  // By format; empty unless all of them could be rendered. A long one is not kept, but rendered from the
  // drawing as it is written.
  std::vector<std::optional<std::string>> outputs;
  std::optional<Drawing> drawing{};

  void fail(const Failure& failure) {
    ok = false;
    messages += "Error: " + failure.message + '\n';
  }
};

// The text to print, without the warnings under -q.
std::string messagesOf(const Diagnostics& diagnostics, const Request& request);

Rendering renderAll(const Drawing& drawing, const Request& request, bool keepsLongOnes);

// Where the nth graph (from 1) goes in each format. Under -O graphs are counted within their input; otherwise
// over all inputs, and all but the first go to standard output.
std::vector<std::string> pathsOf(const Request& request, const std::string& input, int number);

// Throws Failure if an output of that graph would replace an input or another output.
void claimOutputs(OutputGuard& guard, const Request& request, const std::string& input, int number);

// A fault becomes a message.
void writeAll(Rendering& rendering, const Request& request, const std::vector<std::string>& paths);

}  // namespace sugi::cli
