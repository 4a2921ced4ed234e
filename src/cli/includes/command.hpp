// `sugi includes`: include graphs straight from source.
#pragma once

#include "cli/arguments.hpp"

namespace sugi::cli {

// Takes the arguments after "includes". Returns the exit code. Throws Failure.
int runIncludes(Arguments& arguments);

}  // namespace sugi::cli
