/// @file
/// Warnings and errors, as values. The library never prints.
#pragma once

#include <string>
#include <vector>

#include "sugi/export.h"

namespace sugi {

/// How much a diagnostic matters.
enum class Severity {
  Warning,  ///< The graph was drawn, with a fallback.
  Error,    ///< Nothing was drawn, or the picture lacks something, such as an image.
};

/// One thing that is wrong, and where.
struct Diagnostic {
  Severity severity = Severity::Error;
  std::string message;    ///< The cause, in one line.
  std::string file{};     ///< Empty if the input has no name.
  int line = 0;           ///< From 1; 0 if the cause has no place in a text.
  int column = 0;         ///< In characters, from 1; 0 if unknown.
  std::string excerpt{};  ///< For errors: the line itself and, below it, a caret. May be empty.
};

/// Diagnostics in the order in which they arose.
using Diagnostics = std::vector<Diagnostic>;

/// The text that the command line prints, such as `Warning: a.dot:3:9: unknown colour "blu"`, with a newline.
SUGI_API std::string describe(const Diagnostic& diagnostic);

}  // namespace sugi
