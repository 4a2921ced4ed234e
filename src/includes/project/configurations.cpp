#include "includes/project/configurations.hpp"

#include <algorithm>
#include <utility>

#include "base/diagnostics.hpp"
#include "includes/paths.hpp"
#include "includes/project/database.hpp"

namespace sugi::includes {
namespace {

// How well the flags of a source suit another file: whether it can include the file, and how near it is.
std::pair<bool, size_t> suitability(const Configuration& configuration, std::string_view path) {
  const std::string_view source = configuration.file->path;
  const size_t shared = sharedFolderLength(source, path);
  const bool isBeside =
      source.find('/', shared) == std::string_view::npos && path.find('/', shared) == std::string_view::npos;
  return {isBeside || configuration.searchPath->covers(path), shared};
}

}  // namespace

Configurations::Configurations(Sources& sources, HeaderSearch& search, const IncludeOptions& options)
    : sources_(sources), search_(search) {
  const std::string& folder = options.folder.empty() ? sources.root() : options.folder;
  plain_.flags.add(options.flags, folder, sources);
  checkPaths(plain_.flags);
  const bool hasPaths =
      !plain_.flags.quote.empty() || !plain_.flags.angle.empty() || !options.database.empty();
  plain_.searchPath = &search.searchPathFor(plain_.flags, !hasPaths);
  if (!options.database.empty()) addDatabase(joinPath(folder, options.database), options, folder);
}

// A database may name folders that only the build makes, but one that the user names is probably mistyped.
void Configurations::checkPaths(const CompilerFlags& flags) {
  for (const auto* folders : {&flags.quote, &flags.angle, &flags.system, &flags.after}) {
    for (const std::string& folder : *folders) {
      if (!sources_.findFolder(folder).empty()) continue;
      sources_.report({Severity::Warning, "there is no such folder to search",
                       std::string(relativeTo(folder, sources_.root()))});
    }
  }
}

void Configurations::addDatabase(const std::string& path, const IncludeOptions& options,
                                 const std::string& folder) {
  const std::vector<CompileCommand> commands = readDatabase(path, sources_);
  for (const CompileCommand& command : commands) {
    Configuration configuration;
    configuration.file = sources_.find(command.file);
    if (configuration.file == nullptr) continue;  // generated, and not yet built
    configuration.flags.add(command.arguments, command.folder, sources_);
    configuration.flags.add(options.flags, folder, sources_);
    configuration.searchPath = &search_.searchPathFor(configuration.flags, false);
    compiled_.push_back(std::move(configuration));
  }
  if (compiled_.empty() && !commands.empty()) {
    sources_.report(
        {Severity::Error,
         "none of the database's files exists, such as " + commands.front().file + "; was the project moved?",
         std::string(relativeTo(path, sources_.root()))});
  }
  std::stable_sort(compiled_.begin(), compiled_.end(), [](const Configuration& a, const Configuration& b) {
    return a.file->path < b.file->path;
  });
  const auto sameFile = [](const Configuration& a, const Configuration& b) { return a.file == b.file; };
  compiled_.erase(std::unique(compiled_.begin(), compiled_.end(), sameFile), compiled_.end());
  for (const Configuration& each : compiled_) byStem_.emplace(stemOf(each.file->path), &each);
}

const Configuration& Configurations::of(const SourceFile& file) {
  if (compiled_.empty()) return plain_;
  const auto better = [&](const Configuration* best, const Configuration* other) {
    return best == nullptr || suitability(*other, file.path) > suitability(*best, file.path) ? other : best;
  };

  const Configuration* namesake = nullptr;
  for (auto [at, end] = byStem_.equal_range(stemOf(file.path)); at != end; ++at) {
    if (at->second->file == &file) return *at->second;
    namesake = better(namesake, at->second);
  }
  if (namesake != nullptr && suitability(*namesake, file.path).first) return *namesake;

  return *byFolder_.get(folderOf(file.path), [&] {
    const Configuration* nearest = nullptr;
    for (const Configuration& each : compiled_) nearest = better(nearest, &each);
    return nearest;
  });
}

}  // namespace sugi::includes
