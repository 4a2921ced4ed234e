// The files of a project, each looked up once and read once, and what is wrong with them.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "includes/preprocessor/directives.hpp"
#include "includes/project/memo.hpp"
#include "sugi/includes.hpp"

namespace sugi::includes {

struct SourceFile;

struct Inclusion {
  SourceFile* from = nullptr;
  SourceFile* to = nullptr;
  int line = 0;
  std::string_view name;
  // Of one that ran, the undecided conditions around it; of one that was skipped, all of them.
  std::string_view condition{};
  bool bySystem = false;
  // The same reading of the file had included this header already.
  bool isRepeat = false;

  // By the includer's path and the line, so that no order depends on which thread came first.
  bool operator<(const Inclusion& other) const;
};

// A file, or the bare name of a system header. There is one object for each, so addresses tell them apart.
struct SourceFile {
  std::string path;
  // Its path in graphs and messages.
  std::string shown;
  bool outside = false;
  bool system = false;
  bool excluded = false;
  std::atomic<bool> isInput = false;

  // Guards all that follows.
  std::mutex mutex;
  std::optional<Directives> directives;
  bool readable = false;
  // What the scans have found so far.
  std::set<Inclusion> includes;
  std::set<Inclusion> includers;
  std::set<Inclusion> skipped;
};

class Sources {
 public:
  Sources(SourceFiles& access, const IncludeOptions& options);

  const std::string& root() const { return root_; }
  bool isExcluded(std::string_view path) const;

  // Files outside the root are named from these. Comes before any file is found.
  void addSearchFolders(const std::vector<std::string>& folders);
  bool exists(const std::string& path) { return !access_.findFile(path).empty(); }

  // Null if there is no such file.
  SourceFile* find(const std::string& path);
  // The same for a path that may also be as it is shown.
  SourceFile* findByName(std::string_view name);
  // The file with this very path, without asking whether it exists.
  SourceFile& fileAt(const std::string& path);
  SourceFile& systemHeader(std::string_view name);
  // Empty if there is no such folder.
  const std::string& findFolder(const std::string& path);
  // In order.
  const std::vector<std::string>& list(const std::string& folder);

  // Reads the file on first use. Null if it cannot be read.
  const Directives* directivesOf(SourceFile& file);
  // The same, to see whether it is a source at all. That does not make it an input.
  const Directives* peekAt(SourceFile& file);
  // The text of a database or a response file.
  std::optional<std::string> read(const std::string& path);
  std::vector<std::string> inputs() const;

  // A copy that lives as long as the project.
  std::string_view keep(const std::string& text);

  // Repeats are dropped.
  void report(Diagnostic diagnostic);
  Diagnostics diagnostics() const;

 private:
  struct ByPlace {
    bool operator()(const Diagnostic& a, const Diagnostic& b) const;
  };

  std::string nameOutsideRoot(const std::string& path);
  void noteInput(const std::string& path);

  SourceFiles& access_;
  std::string root_;
  std::vector<std::string> exclude_;
  int64_t steps_;
  std::set<std::string> outerFolders_;
  Memo<std::string, std::string> texts_;
  Memo<std::string, SourceFile*> spellings_;
  Memo<std::string, std::unique_ptr<SourceFile>> files_;
  Memo<std::string, std::unique_ptr<SourceFile>> systemHeaders_;
  Memo<std::string, std::string> folders_;
  Memo<std::string, std::vector<std::string>> listings_;
  mutable std::mutex reportMutex_;
  std::set<std::string> inputs_;
  std::set<Diagnostic, ByPlace> diagnostics_;
};

}  // namespace sugi::includes
