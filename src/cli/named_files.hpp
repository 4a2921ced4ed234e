// Decides which of the files that a graph names may be read: its images, and the fonts of its `fontpath`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sugi::cli {

// The parts of a list such as "a:b", without the empty ones.
std::vector<std::string> foldersIn(std::string_view list);

class NamedFiles {
 public:
  // Any file.
  NamedFiles() = default;

  // Only those in these folders. Nothing outside them is probed, so a graph cannot learn what exists there.
  explicit NamedFiles(std::string_view folders);

  // The path to read, or nothing. As in dot, a confined graph's file is looked up by its last part alone.
  [[nodiscard]] std::optional<std::string> find(std::string_view name) const;

  [[nodiscard]] bool mayList(std::string_view folder) const;

  // For a path in a folder that may be listed: false if it is a link that leads outside.
  [[nodiscard]] bool mayRead(const std::string& path) const;

 private:
  struct Folder {
    std::string given;  // both end in "/"
    std::string resolved;
  };

  bool confined_ = false;
  std::vector<Folder> folders_;
};

}  // namespace sugi::cli
