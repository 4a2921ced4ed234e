// A tree of sources in memory, for the include scanner's tests and its fuzzer.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "includes/paths.hpp"
#include "sugi/includes.hpp"

namespace sugi::testing {

// Names are relative to the folder "/p". For one thread.
class MemoryFiles : public SourceFiles {
 public:
  using Tree = std::map<std::string, std::string>;

  explicit MemoryFiles(const Tree& tree) {
    for (const auto& [name, text] : tree) files_[includes::joinPath("/p", name)] = text;
  }

  std::string findFile(const std::string& path) override {
    std::string tidy = includes::tidyPath(path);
    return files_.contains(tidy) ? tidy : "";
  }

  std::string findFolder(const std::string& path) override {
    std::string tidy = includes::tidyPath(path);
    const auto first = files_.lower_bound(includes::joinPath(tidy, ""));
    return first != files_.end() && includes::isInside(first->first, tidy) ? tidy : "";
  }

  std::optional<std::string> read(const std::string& path) override {
    const auto found = files_.find(includes::tidyPath(path));
    if (found == files_.end()) return std::nullopt;
    ++reads[found->first];
    return found->second;
  }

  std::vector<std::string> list(const std::string& folder) override {
    std::vector<std::string> paths;
    for (const auto& file : files_) {
      if (includes::isInside(file.first, folder)) paths.push_back(file.first);
    }
    return paths;
  }

  std::map<std::string, int> reads;

 private:
  Tree files_;
};

}  // namespace sugi::testing
