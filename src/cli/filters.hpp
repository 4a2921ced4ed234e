// sugi under the names tred, acyclic, unflatten and nop.
#pragma once

#include "cli/arguments.hpp"

namespace sugi::cli {

// The exit code, or nothing if the name is none of those. Of SUGI_FLAGS only -q and --limit count.
std::optional<int> runFilter(std::string_view name, Arguments& arguments);

}  // namespace sugi::cli
