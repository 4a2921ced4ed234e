// What the program asks of Node when it runs as WebAssembly. src/wasm/command answers.
#pragma once

#include <string>

#include "sugi/includes.hpp"

namespace sugi::cli::node {

// Of the script that starts it.
std::string programPath();

// While this is on, a signal waits.
void setWriting(bool writing);

// Both lists end with a null pointer. The first word is the program.
CompilerReply run(char** words, char** variables, const std::string& input);

}  // namespace sugi::cli::node
