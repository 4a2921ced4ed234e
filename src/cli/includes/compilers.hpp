// Runs compilers for the include scanner, and only those that a stranger's database cannot have put there.
#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "sugi/includes.hpp"

namespace sugi::cli {

class Compilers {
 public:
  // `named` is the user's own choice, which may lie anywhere. Programs in `checkout` are not trusted either.
  // Changes the environment, so no other thread may be running.
  Compilers(std::string named, std::string checkout);

  const std::vector<std::string>& cpath() const { return cpath_; }

  // Any thread may call this.
  CompilerReply run(const CompilerCall& call);

 private:
  std::string named_;
  std::string checkout_;
  std::vector<std::string> path_;
  std::vector<std::string> cpath_;
  std::mutex mutex_;  // one runs at a time, so that none inherits another's pipes
};

}  // namespace sugi::cli
