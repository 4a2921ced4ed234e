// Spares the scan of a tree from reading each header again for every file that reaches it.
//
// Macros are all that one file can learn from another. So if no macro that decides an include is changed by
// any of the files at hand, each includes the same wherever it is read, and once its includes are recorded it
// can be passed over. A unit that finds this untrue after it has passed over a header is read again in full,
// so the result never depends on the order of the scans.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "includes/project/search.hpp"

namespace sugi::includes {

// What some files have to do with macros, by the hashes of their names.
struct MacroUse {
  std::unordered_set<uint64_t> deciding;
  // The file that defines or undefines each; null if there are several.
  std::unordered_map<uint64_t, const SourceFile*> changers;

  void noteChange(uint64_t macro, const SourceFile* file);
};

// The files that one unit read, none of which depends on another.
struct IndependentFiles {
  MacroUse macros;
  std::vector<std::pair<uint64_t, const SourceFile*>> guards;
  std::vector<Location> locations;
};

// For one set of flags. Any thread may use it.
class KnownHeaders {
 public:
  // The folder from which it was read, if it is known.
  std::optional<std::string_view> folderOf(const SourceFile& file);
  bool areIndependentOf(const IndependentFiles& files);
  // Their includes must have been recorded. Does nothing unless they are independent of those it has.
  void add(const IndependentFiles& files);

 private:
  bool agreeWith(const IndependentFiles& files) const;

  std::mutex mutex_;
  MacroUse macros_;
  std::unordered_map<const SourceFile*, std::string_view> folders_;
};

// Watches one unit, and says which headers it may pass over.
class Shortcuts {
 public:
  // Without `known`, it takes none.
  explicit Shortcuts(KnownHeaders* known) : known_(known) {}

  bool passOver(const Location& location);

  // When a file is first read. One that is read for a system header gives no warnings, so it stays unknown.
  void noteFile(const Location& location, bool behindSystem, const Directives& directives);
  void noteChange(const Directive& directive, const SourceFile& file);
  // Where to add the macros that decide an include. May be null.
  std::vector<uint64_t>* uses() { return known_ != nullptr ? &uses_ : nullptr; }

  // Some file depends on where it is read.
  void giveUp() { known_ = nullptr; }
  void conclude();

  bool wereWrong() const { return passedOver_ && known_ == nullptr; }
  // Empty unless the files are independent.
  IndependentFiles take() { return known_ != nullptr ? std::move(files_) : IndependentFiles(); }

 private:
  void checkUses();

  KnownHeaders* known_;
  bool passedOver_ = false;
  std::vector<uint64_t> uses_;
  IndependentFiles files_;
};

}  // namespace sugi::includes
