// Decides with which flags a file is read.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "includes/project/compiler.hpp"
#include "includes/project/known_headers.hpp"
#include "includes/project/language.hpp"
#include "includes/project/search.hpp"

namespace sugi::includes {

struct Configuration {
  CompilerFlags flags;
  // Without the compiler's own folders.
  const SearchPath* searchPath = nullptr;
  // The file that the database compiles this way; null for the flags of the options.
  SourceFile* file = nullptr;
};

// All that a translation unit starts from. Units that start alike share one.
struct Setup {
  const SearchPath* searchPath = nullptr;
  // Null if there is none to ask.
  Compiler* compiler = nullptr;
  // The standard's macros unless there is a compiler, then -D and -U.
  Directives prelude;
  std::vector<CompilerFlags::ForcedFile> forced;
  bool openMp = false;
  bool hasTrueKeyword = false;
  bool isFromDatabase = false;
  KnownHeaders known;
};

class Configurations {
 public:
  Configurations(Sources& sources, HeaderSearch& search, const IncludeOptions& options);

  // Asks the file's compiler on first use.
  Setup& setupFor(const SourceFile& file);

  // Whether the database has a command for this very file.
  bool compiles(const SourceFile& file) { return of(file).file == &file; }

  // In the order of their files.
  const std::vector<Configuration>& compiled() const { return compiled_; }

 private:
  std::vector<std::string> addDatabase();
  void checkPaths(const CompilerFlags& flags);
  // A file's first command in the database. One that has none borrows from a source that can include it: the
  // one of the same name, or else the nearest.
  const Configuration& of(const SourceFile& file);
  Compiler* compilerFor(const CompilerFlags& flags, const Language& language);
  void warnOfCompiler(const std::string& program, const std::string& cause);

  Sources& sources_;
  HeaderSearch& search_;
  IncludeOptions options_;  // its folder is filled in
  std::vector<std::string> untrustedFolders_;
  Configuration plain_;
  std::vector<Configuration> compiled_;
  std::multimap<std::string, const Configuration*> byStem_;
  Memo<std::string, const Configuration*> byFolder_;
  Memo<std::string, std::unique_ptr<Compiler>> compilers_;
  Memo<std::string, std::unique_ptr<Setup>> setups_;
};

}  // namespace sugi::includes
