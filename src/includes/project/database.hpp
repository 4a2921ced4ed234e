// Reads compile_commands.json, Clang's JSON compilation database.
#pragma once

#include <string>
#include <vector>

#include "includes/project/flags.hpp"

namespace sugi::includes {

struct CompileCommand {
  std::string file;    // absolute
  std::string folder;  // absolute
  Arguments arguments;
};

// A database that is missing or damaged is reported as an error, and gives no commands.
std::vector<CompileCommand> readDatabase(const std::string& path, Sources& sources);

}  // namespace sugi::includes
