// The folder of a site, which may also hold files that are not sugi's.
//
// Each file's first line says that sugi wrote it under that very name. Unlike a list of files, this survives
// an interrupted run, and it does not claim a copy that somebody made of a page.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sugi::cli {

// All functions throw Failure.
class SiteFolder {
 public:
  // Checks that no file of another's is in the way of these names. Only then does it remove the pages of
  // earlier runs that are not among them, which may be in the way too, and make the folders.
  SiteFolder(std::string folder, std::vector<std::string> names);

  // Any thread may call this.
  void write(const std::string& name, std::string_view contents) const;

  std::string pathOf(const std::string& name) const;

 private:
  bool isOwn(const std::string& name) const;
  std::vector<std::string> oldPages() const;
  void checkWayTo(const std::string& name, const std::set<std::string>& leaving) const;
  void remove(std::string name) const;

  std::string folder_;
  std::vector<std::string> names_;  // sorted
};

}  // namespace sugi::cli
