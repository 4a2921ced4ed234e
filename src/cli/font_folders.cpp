#include "cli/font_folders.hpp"

#include <algorithm>
#include <cstdlib>

#include "cli/system.hpp"

namespace sugi::cli {
namespace {

bool isFontFile(std::string_view name) {
  return name.ends_with(".ttf") || name.ends_with(".ttc") || name.ends_with(".TTF") || name.ends_with(".TTC");
}

}  // namespace

Fonts FontFolders::fontsFor(std::string_view fontPath) {
  const char* environment = std::getenv("DOTFONTPATH");
  const std::lock_guard lock(mutex_);
  Fonts fonts;
  for (std::string_view path : {fontPath, std::string_view(environment != nullptr ? environment : "")}) {
    while (!path.empty()) {
      const std::string_view folder = path.substr(0, path.find_first_of(kPathSeparators));
      if (!folder.empty()) fonts.add(fontsIn(std::string(folder)));
      path.remove_prefix(std::min(folder.size() + 1, path.size()));
    }
  }
  return fonts;
}

// A damaged font only warns here, since the graph may have no use for it.
const Fonts& FontFolders::fontsIn(const std::string& folder) {
  const auto [entry, isNew] = folders_.try_emplace(folder);
  if (!isNew) return entry->second;

  std::vector<std::string> names = namesIn(folder);
  std::erase_if(names, [](const std::string& name) { return !isFontFile(name); });
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    const std::string path = std::string(folder).append("/").append(name);
    std::optional<std::string> bytes = readRegularFile(path, mostBytes_);
    if (!bytes) continue;
    const std::optional<Diagnostic> fault = entry->second.add(std::move(*bytes), path);
    if (fault && !quiet_) printMessage("Warning: " + fault->message + '\n');
  }
  return entry->second;
}

}  // namespace sugi::cli
