#include "includes/project/configurations.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/diagnostics.hpp"
#include "includes/paths.hpp"
#include "includes/project/database.hpp"
#include "includes/project/harmless_flags.hpp"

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

std::string addressOf(const void* object) {
  return std::to_string(reinterpret_cast<uintptr_t>(object)) + ' ';
}

}  // namespace

Configurations::Configurations(Sources& sources, HeaderSearch& search, const IncludeOptions& options)
    : sources_(sources), search_(search), options_(options), untrustedFolders_{sources.root()} {
  if (options_.folder.empty()) options_.folder = sources.root();
  plain_.flags.add(options.flags, options_.folder, sources);
  checkPaths(plain_.flags);
  plain_.searchPath =
      &search.searchPathFor(plain_.flags, options.database.empty() && !plain_.flags.hasPaths());
  const std::vector<std::string> files =
      options.database.empty() ? std::vector<std::string>() : addDatabase();

  for (std::string& folder : options_.cpath) folder = joinPath(options_.folder, folder);
  sources.addSearchFolders(options_.cpath);
  sources.addSearchFolders(plain_.searchPath->ownFolders());
  for (const Configuration& each : compiled_) sources.addSearchFolders(each.searchPath->ownFolders());

  for (size_t i = 0; i < files.size(); ++i) compiled_[i].file = sources.find(files[i]);
  std::erase_if(compiled_, [](const Configuration& each) { return each.file == nullptr; });
  std::stable_sort(compiled_.begin(), compiled_.end(), [](const Configuration& a, const Configuration& b) {
    return a.file->path < b.file->path;
  });
  const auto sameFile = [](const Configuration& a, const Configuration& b) { return a.file == b.file; };
  compiled_.erase(std::unique(compiled_.begin(), compiled_.end(), sameFile), compiled_.end());
  for (const Configuration& each : compiled_) byStem_.emplace(stemOf(each.file->path), &each);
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

// Returns the path of each command's file, which is not looked up until all search folders are known.
std::vector<std::string> Configurations::addDatabase() {
  const std::string path = joinPath(options_.folder, options_.database);
  const std::vector<CompileCommand> commands = readDatabase(path, sources_);
  std::set<std::string> buildFolders = {sources_.findFolder(folderOf(path))};
  std::vector<std::string> files;
  for (const CompileCommand& command : commands) {
    buildFolders.insert(sources_.findFolder(command.folder));
    if (!sources_.exists(command.file)) continue;  // generated, and not yet built
    Configuration& configuration = compiled_.emplace_back();
    configuration.flags.add(command.arguments, command.folder, sources_);
    configuration.flags.add(options_.flags, options_.folder, sources_);
    configuration.searchPath = &search_.searchPathFor(configuration.flags, false);
    files.push_back(command.file);
  }
  buildFolders.erase("");
  untrustedFolders_.insert(untrustedFolders_.end(), buildFolders.begin(), buildFolders.end());
  if (compiled_.empty() && !commands.empty()) {
    sources_.report(
        {Severity::Error,
         "none of the database's files exists, such as " + commands.front().file + "; was the project moved?",
         std::string(relativeTo(path, sources_.root()))});
  }
  return files;
}

void Configurations::warnOfCompiler(const std::string& program, const std::string& cause) {
  sources_.report(
      {Severity::Warning,
       "cannot ask " + sugi::quoted(program) + " for its macros and folders (" + cause +
           "), so includes that depend on them are undecided; --compiler names another, or none"});
}

Compiler* Configurations::compilerFor(const CompilerFlags& flags, const Language& language) {
  const bool isNamed = !options_.compiler.empty();
  if (!options_.runCompiler || (!isNamed && options_.database.empty())) return nullptr;
  CompilerCall call{isNamed ? options_.compiler : flags.program, {}, {"-x", std::string(language.name())}};
  const auto refuse = [&](const std::string& cause) {
    warnOfCompiler(call.program, cause);
    return nullptr;
  };
  if (!isNamed && !isCompilerDriver(nameOf(call.program))) return refuse("it is neither GCC nor Clang");
  if (language.kind == Language::Kind::Cuda) return refuse("CUDA is not asked about");

  if (const std::string flag = "-std=" + language.standard; !language.standard.empty() && isHarmless(flag))
    call.arguments.push_back(flag);
  call.arguments.insert(call.arguments.end(), flags.harmless.begin(), flags.harmless.end());
  if (!flags.sysroot.empty()) {
    // The compiler reads files from there.
    const std::string& sysroot = sources_.findFolder(flags.sysroot);
    const auto holdsIt = [&](const std::string& folder) {
      return sysroot == folder || isInside(sysroot, folder);
    };
    if (sysroot.empty() || std::any_of(untrustedFolders_.begin(), untrustedFolders_.end(), holdsIt))
      return refuse("its sysroot is missing, or lies in the project");
    const bool isClang = nameOf(call.program).find("clang") != std::string::npos;
    call.arguments.insert(call.arguments.end(), {isClang ? "--sysroot" : "-isysroot", sysroot});
  }

  std::string key = call.program;
  for (const std::string& argument : call.arguments) (key += '\0') += argument;
  Compiler& compiler = *compilers_.get(key, [&] {
    CompilerCall whole = call;
    whole.untrustedFolders = untrustedFolders_;
    return std::make_unique<Compiler>(options_.runCompiler, std::move(whole));
  });
  if (compiler.fault().empty()) return &compiler;
  if (!isNamed) return refuse(compiler.fault());
  sources_.report(
      {Severity::Error, "cannot ask the compiler " + sugi::quoted(call.program) + ": " + compiler.fault()});
  return nullptr;
}

Setup& Configurations::setupFor(const SourceFile& file) {
  const Configuration& configuration = of(file);
  const CompilerFlags& flags = configuration.flags;
  const Language language(flags, file.path, configuration.file != nullptr ? configuration.file->path : "");
  Compiler* compiler = compilerFor(flags, language);
  const std::string prelude = (compiler == nullptr ? language.macros() : "") + flags.definitions;

  std::string key =
      addressOf(configuration.searchPath) + addressOf(compiler) + (flags.openMp ? '+' : '-') + prelude;
  for (const CompilerFlags::ForcedFile& forced : flags.forced)
    key.append(1, '\0').append(forced.folder).append(1, '\0').append(forced.name) +=
        forced.macrosOnly ? '+' : '-';
  return *setups_.get(key, [&] {
    auto setup = std::make_unique<Setup>();
    setup->searchPath = compiler == nullptr
                            ? configuration.searchPath
                            : &search_.searchPathFor(flags, configuration.searchPath->byEnding,
                                                     options_.cpath, compiler->folders());
    setup->compiler = compiler;
    setup->prelude = readDirectives(prelude);
    setup->forced = flags.forced;
    setup->openMp = flags.openMp;
    setup->hasTrueKeyword = compiler == nullptr ? language.hasTrueKeyword() : compiler->hasTrueKeyword();
    setup->isFromDatabase = configuration.file != nullptr;
    return setup;
  });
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
