// A fault that ends the command, or the work on one file.
#pragma once

#include <functional>
#include <string>

namespace sugi::cli {

// dot's exit codes.
constexpr int kSucceeded = 0;
constexpr int kFailed = 1;
constexpr int kNothingRead = 2;

// The message is printed after "Error: ".
struct Failure {
  std::string message;
};

// The command's exit code. If it throws, that is printed as an error, and the code is `failed`.
int reportingFaults(int failed, const std::function<int()>& command);

}  // namespace sugi::cli
