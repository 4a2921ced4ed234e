// Refuses outputs that would replace an input or each other, under whatever name or link.
#pragma once

#include <map>
#include <string>

namespace sugi::cli {

class OutputGuard {
 public:
  // A file that is read; "-" is standard input.
  void protect(const std::string& path);

  // Throws Failure if the output is a protected file.
  void check(const std::string& path) const;

  // The same, and also if the file was claimed for other contents. `contents` is any text that stands for
  // them.
  void claim(const std::string& path, const std::string& contents);

 private:
  void check(const std::string& path, const std::string& identity) const;

  std::map<std::string, std::string> inputs_;  // paths by identity
  std::map<std::string, std::string> claims_;  // contents by place, and by identity
};

}  // namespace sugi::cli
