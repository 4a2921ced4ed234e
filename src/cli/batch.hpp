// Draws many files on several threads.
#pragma once

#include "cli/request.hpp"

namespace sugi::cli {

// Messages and standard output come in the order of the inputs. Returns the exit code, or throws Failure.
int drawFiles(const std::vector<std::string>& inputs, const Request& request);

}  // namespace sugi::cli
