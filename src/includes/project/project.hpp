// What stands behind the public IncludeProject: translation units in, graphs out.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "includes/preprocessor/preprocessor.hpp"

namespace sugi::includes {

class Project {
 public:
  Project(SourceFiles& files, const IncludeOptions& options);

  Sources& sources() { return sources_; }

  std::vector<std::string> sourcesIn(std::string_view folder);
  std::vector<std::string> sourcesInDatabase() const;
  IncludeGraph includes(const std::vector<std::string>& paths);
  void scan(std::string_view path);
  IncludeGraph whole();
  IncludeGraph inactive();
  IncludeGraph includedBy(const std::vector<std::string>& names);
  std::string link(std::string_view urlTemplate, std::string_view path);

 private:
  Location locate(std::string_view path);
  bool isSource(const std::string& path);
  Unit read(const Location& start, const Setup& setup, KnownHeaders* known);
  std::vector<SourceFile*> scannedFiles();
  std::vector<SourceFile*> filesKnownAs(const std::string& name);
  std::string absolutePathOf(std::string_view path);
  std::string_view distinctName(std::string_view path);

  Sources sources_;
  HeaderSearch search_;
  Configurations configurations_;
  PreprocessorSettings settings_;
  std::mutex scannedMutex_;
  std::vector<SourceFile*> scanned_;
};

}  // namespace sugi::includes
