// The fonts in the folders that `fontpath` and DOTFONTPATH name. Each folder is read once, when first needed.
#pragma once

#include <map>
#include <mutex>

#include "cli/named_files.hpp"
#include "sugi/options.hpp"

namespace sugi::cli {

class FontFolders {
 public:
  FontFolders(NamedFiles named, std::int64_t mostBytes, bool quiet)
      : named_(std::move(named)), mostBytes_(mostBytes), quiet_(quiet) {}

  // Those of the graph's own path come first. Any thread may call this.
  Fonts fontsFor(std::string_view fontPath);

 private:
  const Fonts& fontsIn(const std::string& folder, bool namedByGraph);

  NamedFiles named_;
  std::int64_t mostBytes_;
  bool quiet_;
  std::mutex mutex_;
  std::map<std::pair<std::string, bool>, Fonts> folders_;
};

}  // namespace sugi::cli
