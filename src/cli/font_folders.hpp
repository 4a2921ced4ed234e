// The fonts in folders: those that `fontpath` and DOTFONTPATH name, and the installed ones. Nothing is read
// before it is needed.
#pragma once

#include <map>
#include <mutex>

#include "cli/named_files.hpp"
#include "sugi/fonts.hpp"

namespace sugi::cli {

class FontFolders {
 public:
  FontFolders(NamedFiles named, std::int64_t mostBytes, bool quiet)
      : named_(std::move(named)), mostBytes_(mostBytes), quiet_(quiet) {}

  // Those of the graph's own path come first. Any thread may call this.
  Fonts fontsFor(std::string_view fontPath);

 private:
  const Fonts& fontsIn(const std::vector<std::string>& folders, bool namedByGraph);
  const Fonts& fontsOf(const std::string& path);
  void warn(const std::string& message) const;

  NamedFiles named_;
  std::int64_t mostBytes_;
  bool quiet_;
  std::mutex mutex_;
  std::map<std::pair<std::vector<std::string>, bool>, Fonts> folders_;
  std::map<std::string, Fonts> files_;
};

// Those in the platform's usual folders, or in those of SUGI_SYSTEM_FONTS.
InstalledFonts installedFonts();

}  // namespace sugi::cli
