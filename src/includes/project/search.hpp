// Finds headers: in GCC's order where there are search paths, else by the ending of their path.
#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "includes/preprocessor/expander.hpp"
#include "includes/project/flags.hpp"
#include "includes/project/sources.hpp"

namespace sugi::includes {

// Whether C, C++ or POSIX has a header of this name.
bool isStandardHeader(std::string_view name);

// The folders of -iquote, -I, CPATH, -isystem, the compiler and -idirafter in one list, without repeats.
struct SearchPath {
  std::vector<std::string_view> folders;
  size_t firstAngle = 0;
  size_t firstSystem = 0;
  size_t firstOfCompiler = 0;
  size_t firstAfter = 0;
  bool besideIncluder = true;
  bool byEnding = false;

  std::vector<std::string> ownFolders() const {
    return {folders.begin(), folders.begin() + static_cast<ptrdiff_t>(firstSystem)};
  }

  // Whether a file lies in or below one of the project's own folders.
  bool covers(std::string_view path) const;
};

// A file and the way by which it was reached, which decides how its own includes are found.
struct Location {
  // Null if the header was not found.
  SourceFile* file = nullptr;
  // Where quoted names are looked for first: for a link, its own folder, not its target's.
  std::string_view folder;
  // Where #include_next goes on in the search path.
  size_t next = 0;
  bool system = false;
};

struct Lookup {
  Location location;
  // What stands for it in a graph: the file, or the name of a system header.
  SourceFile* node = nullptr;
  std::string name;
  // What to warn of; mostly empty.
  std::string doubt;
};

class HeaderSearch {
 public:
  explicit HeaderSearch(Sources& sources) : sources_(sources) {}

  // Equal search paths are one object.
  const SearchPath& searchPathFor(const CompilerFlags& flags, bool byEnding,
                                  const std::vector<std::string>& cpath = {},
                                  const std::vector<std::string>& ofCompiler = {});

  const Lookup& find(const SearchPath& path, const Location& includer, const HeaderName& header, bool next);

  // The files under the root that have this name, in order.
  std::span<const std::string_view> filesNamed(const std::string& name);

 private:
  struct Question {
    const SearchPath* path = nullptr;
    std::string_view folder;
    size_t first = 0;
    bool angled = false;
    bool next = false;
    bool inSystemHeader = false;
    std::string name;

    bool operator==(const Question&) const = default;
  };
  struct QuestionHash {
    size_t operator()(const Question& question) const;
  };

  Lookup answer(const Question& question);
  Location search(const Question& question, const std::string& name);
  Location locate(const std::string& path, size_t next, bool system);
  Location findByEnding(const Question& question, std::string& doubt);
  bool looksLikeOwnHeader(const Question& question);

  Sources& sources_;
  Memo<std::string, SearchPath> searchPaths_;
  Memo<Question, Lookup, QuestionHash> lookups_;
  std::mutex indexMutex_;
  std::unordered_map<std::string, std::vector<std::string_view>> byName_;  // the files under the root
};

}  // namespace sugi::includes
