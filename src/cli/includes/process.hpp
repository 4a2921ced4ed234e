// Starts a program, with no shell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sugi/includes.hpp"

namespace sugi::cli {

// The path of a program in this folder; empty if there is none.
std::string programIn(const std::string& folder, const std::string& name);

// An empty value removes it from the environment.
void setVariable(const char* name, const char* value);

// Waits for its end. `input` must fit in a pipe. `path` becomes its PATH, where a wrapper such as ccache
// looks for the real compiler.
CompilerReply runProgram(const std::string& program, const std::vector<std::string>& arguments,
                         std::string_view input, const std::string& path);

}  // namespace sugi::cli
