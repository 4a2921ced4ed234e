// Decides with which flags a file is read.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "includes/project/search.hpp"

namespace sugi::includes {

struct Configuration {
  CompilerFlags flags;
  const SearchPath* searchPath = nullptr;
  // The file that the database compiles this way; null for the flags of the options.
  SourceFile* file = nullptr;
};

class Configurations {
 public:
  Configurations(Sources& sources, HeaderSearch& search, const IncludeOptions& options);

  // A file's first command in the database. One that has none borrows from a source that can include it: the
  // one of the same name, or else the nearest.
  const Configuration& of(const SourceFile& file);

  // In the order of their files.
  const std::vector<Configuration>& compiled() const { return compiled_; }

 private:
  void addDatabase(const std::string& path, const IncludeOptions& options, const std::string& folder);
  void checkPaths(const CompilerFlags& flags);

  Sources& sources_;
  HeaderSearch& search_;
  Configuration plain_;
  std::vector<Configuration> compiled_;
  std::multimap<std::string, const Configuration*> byStem_;
  Memo<std::string, const Configuration*> byFolder_;
};

}  // namespace sugi::includes
