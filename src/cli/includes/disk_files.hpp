// The real file system, as the include scanner sees it.
#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <string>

#include "sugi/includes.hpp"

namespace sugi::cli {

class DiskFiles : public SourceFiles {
 public:
  // A larger file counts as unreadable.
  explicit DiskFiles(std::int64_t mostBytes) : mostBytes_(mostBytes) {}

  std::string findFile(const std::string& path) override;
  std::string findFolder(const std::string& path) override;
  std::optional<std::string> read(const std::string& path) override;

  // Leaves out hidden files, caches and what build systems keep for themselves.
  std::vector<std::string> list(const std::string& folder) override;

  // Of the files that were too large to be read; empty if there is none.
  std::string firstTooLarge() const;

 private:
  std::int64_t mostBytes_;
  mutable std::mutex mutex_;
  std::set<std::string> tooLarge_;
  // The first path by which each file with several hard links was found, by device and inode.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::string> hardLinks_;
};

// The folder of the project that `folder` belongs to: the nearest checkout around it; else one that looks
// like the top of a source tree; else `current` if it lies in there; else itself.
std::string projectRoot(const std::string& folder, const std::string& current);

}  // namespace sugi::cli
