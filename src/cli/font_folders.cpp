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
  for (const std::string& folder : foldersIn(fontPath)) {
    if (named_.mayList(folder)) fonts.add(fontsIn(folder, true));
  }
  for (const std::string& folder : foldersIn(environment != nullptr ? environment : ""))
    fonts.add(fontsIn(folder, false));
  return fonts;
}

// A damaged font only warns here, since the graph may have no use for it.
const Fonts& FontFolders::fontsIn(const std::string& folder, bool namedByGraph) {
  const auto [entry, isNew] = folders_.try_emplace({folder, namedByGraph});
  if (!isNew) return entry->second;

  std::vector<std::string> names = namesIn(folder);
  std::erase_if(names, [](const std::string& name) { return !isFontFile(name); });
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    const std::string path = std::string(folder).append("/").append(name);
    if (namedByGraph && !named_.mayRead(path)) continue;
    std::optional<std::string> bytes = readRegularFile(path, mostBytes_);
    if (!bytes || bytes->empty() || std::ssize(*bytes) > mostBytes_) continue;
    const std::optional<Diagnostic> fault = entry->second.add(std::move(*bytes), path);
    if (fault && !quiet_) printMessage("Warning: " + fault->message + '\n');
  }
  return entry->second;
}

}  // namespace sugi::cli
