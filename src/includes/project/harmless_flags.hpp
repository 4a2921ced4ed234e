// What of a database's command may reach a compiler. A database is not trusted, and flags such as -fplugin,
// -B, -specs and -wrapper run programs, while others write files. So there is a list of those that may pass.
#pragma once

#include <string_view>

namespace sugi::includes {

// Whether a program is named like GCC's or Clang's driver: "cc", "clang++-15", "arm-none-eabi-gcc.exe".
bool isCompilerDriver(std::string_view name);

// Whether a flag of one word changes the predefined macros or the system's folders, and does nothing else.
bool isHarmless(std::string_view flag);

}  // namespace sugi::includes
