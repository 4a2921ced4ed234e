// What one compiler, with one set of flags, says about itself.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "includes/preprocessor/directives.hpp"
#include "sugi/includes.hpp"

namespace sugi::includes {

class Compiler {
 public:
  using Run = std::function<CompilerReply(const CompilerCall&)>;

  // Runs it once. `call` holds the flags that choose the language and the target.
  Compiler(Run run, CompilerCall call);

  // Why it gave no answer; empty if it did.
  const std::string& fault() const { return fault_; }

  const Directives& macros() const { return macros_; }
  const std::vector<std::string>& folders() const { return folders_; }
  bool hasTrueKeyword() const { return hasTrueKeyword_; }

  // A question is a call such as "__has_builtin(__builtin_trap)".
  std::optional<uint64_t> knownAnswer(const std::string& question);
  // Asks those that are new, all at once. True if any answer is not 0.
  bool affirmsAny(const std::set<std::string>& questions);

 private:
  CompilerReply preprocess(std::vector<std::string> arguments, std::string input) const;
  void readProfile(std::string_view output);
  void ask(const std::vector<std::string>& questions);

  Run run_;
  CompilerCall call_;
  std::string fault_;
  Directives macros_;
  std::vector<std::string> folders_;
  bool hasTrueKeyword_ = false;
  std::mutex mutex_;
  std::map<std::string, uint64_t> answers_;
};

}  // namespace sugi::includes
