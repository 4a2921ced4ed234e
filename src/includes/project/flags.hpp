// What a compiler's command line says about includes, in the spellings of GCC, Clang and MSVC.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sugi::includes {

class Sources;

using Arguments = std::vector<std::string>;

struct CompilerFlags {
  struct ForcedFile {
    std::string name;
    std::string folder;  // where the search for it starts
    bool macrosOnly = false;
  };

  // Absolute folders.
  std::vector<std::string> quote, angle, system, after;
  std::vector<std::string> lateAngle;  // of -iwithprefixbefore, which follow all of -I
  std::string prefix;                  // of -iprefix
  bool searchesBesideIncluder = true;  // until -I-
  // -D and -U as directives, in order.
  std::string definitions;
  std::vector<ForcedFile> forced;
  std::string language;
  std::string standard;  // "ansi" for -ansi
  bool openMp = false;

  // The command's first word, or its second after a launcher. Absolute if it is a path.
  std::string program;
  bool isCxxDriver = false;
  // What a compiler is given when it is asked, besides the language and the sysroot.
  Arguments harmless;
  std::string sysroot;

  bool hasPaths() const { return !quote.empty() || !angle.empty() || !lateAngle.empty(); }

  // Takes in the arguments of a command that runs in `folder`, and the response files that they name.
  void add(const Arguments& arguments, const std::string& folder, Sources& sources);
};

// Splits a command as a POSIX shell does, or as a Windows program does if `folder` is on a drive.
Arguments splitCommand(std::string_view command, std::string_view folder);

}  // namespace sugi::includes
