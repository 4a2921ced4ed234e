#include "cli/font_folders.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/ascii.hpp"
#include "cli/system.hpp"

namespace sugi::cli {
namespace {

// Doxygen puts its output on the path, which may have 4,112. A graph may name the root of the file system.
constexpr std::size_t kMostFolders = 5'000;

bool isFontFile(std::string_view name) {
  return name.size() > 4 && ascii::isOneOf(name.substr(name.size() - 4), {".ttf", ".ttc", ".otf", ".otc"});
}

struct FontSearch {
  std::vector<std::string> paths;
  bool complete = true;
};

// Each folder is searched level by level, in the order of the names. Hidden names are passed over.
FontSearch searchFolders(const std::vector<std::string>& roots, const NamedFiles& allowed) {
  FontSearch search;
  std::set<std::string> seen;  // links may lead in a circle
  for (const std::string& root : roots) {
    std::vector<std::string> queue;
    if (allowed.mayList(root)) queue.push_back(root);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const std::string folder = queue[next];
      const std::string real = resolved(folder);
      if (real.empty() || !seen.insert(real).second) continue;
      if (seen.size() > kMostFolders) return {std::move(search.paths), false};
      std::vector<FolderEntry> entries = entriesIn(folder);
      std::erase_if(entries, [](const FolderEntry& entry) {
        return entry.name.starts_with('.') || !(entry.isFolder || isFontFile(entry.name));
      });
      std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
      for (const FolderEntry& entry : entries) {
        std::string path = std::string(folder).append("/").append(entry.name);
        if (allowed.mayRead(path)) (entry.isFolder ? queue : search.paths).push_back(std::move(path));
      }
    }
  }
  return search;
}

}  // namespace

Fonts FontFolders::fontsFor(std::string_view fontPath) {
  const char* environment = std::getenv("DOTFONTPATH");
  const std::lock_guard lock(mutex_);
  Fonts fonts = fontsIn(foldersIn(fontPath), true);
  fonts.add(fontsIn(foldersIn(environment != nullptr ? environment : ""), false));
  return fonts;
}

const Fonts& FontFolders::fontsIn(const std::vector<std::string>& folders, bool namedByGraph) {
  const auto [entry, isNew] = folders_.try_emplace({folders, namedByGraph});
  if (!isNew) return entry->second;
  const FontSearch search = searchFolders(folders, namedByGraph ? named_ : NamedFiles());
  if (!search.complete) {
    warn("only the first " + std::to_string(kMostFolders) + " folders of " +
         (namedByGraph ? "fontpath" : "DOTFONTPATH") + " are searched for fonts");
  }
  for (const std::string& path : search.paths) entry->second.add(fontsOf(path));
  return entry->second;
}

// A damaged font only warns here, since the graph may have no use for it.
const Fonts& FontFolders::fontsOf(const std::string& path) {
  const auto [entry, isNew] = files_.try_emplace(path);
  if (!isNew) return entry->second;
  const FontFile file = mapFile(path);
  if (file.bytes.empty() || std::ssize(file.bytes) > mostBytes_) return entry->second;
  if (const std::optional<Diagnostic> fault = entry->second.addFile(file, path)) warn(fault->message);
  return entry->second;
}

void FontFolders::warn(const std::string& message) const {
  if (!quiet_) printMessage("Warning: " + message + '\n');
}

InstalledFonts installedFonts() {
  const auto list = [] {
    const char* folders = std::getenv("SUGI_SYSTEM_FONTS");
    return searchFolders(folders != nullptr ? foldersIn(folders) : systemFontFolders(), {}).paths;
  };
  return {list, mapFile};
}

}  // namespace sugi::cli
