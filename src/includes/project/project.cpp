#include "includes/project/project.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "includes/graph/names.hpp"
#include "includes/graph/queries.hpp"
#include "includes/paths.hpp"

namespace sugi::includes {
namespace {

using Files = std::vector<SourceFile*>;
using Inclusions = std::vector<Inclusion>;
using When = IncludeGraph::When;

constexpr std::string_view kSourceExtensions[] = {
    ".c",   ".h",   ".cpp", ".hpp", ".cc",  ".hh",  ".cxx", ".hxx",  ".c++", ".h++", ".C",  ".H",   ".CPP",
    ".HPP", ".inl", ".ipp", ".tpp", ".tcc", ".txx", ".ixx", ".cppm", ".m",   ".mm",  ".cu", ".cuh", ".ino",
};

// Depth first, as a reader meets them: each inclusion, then what lies behind it. `around` lists a file's.
template <typename Around>
Inclusions walk(const Files& starts, bool upward, const Around& around) {
  Inclusions order;
  Inclusions pending;
  std::unordered_set<const SourceFile*> seen;
  const auto open = [&](SourceFile* file) {
    if (!seen.insert(file).second) return;
    const auto& next = around(*file);
    pending.insert(pending.end(), next.rbegin(), next.rend());
  };
  for (SourceFile* start : starts) {
    for (open(start); !pending.empty();) {
      const Inclusion inclusion = pending.back();
      pending.pop_back();
      SourceFile* far = upward ? inclusion.from : inclusion.to;
      if (far->excluded) continue;
      order.push_back(inclusion);
      open(far);
    }
  }
  return order;
}

Inclusions walkScanned(const Files& starts, bool upward) {
  return walk(starts, upward, [upward](SourceFile& file) {
    const std::lock_guard lock(file.mutex);
    const std::set<Inclusion>& around = upward ? file.includers : file.includes;
    return Inclusions(around.begin(), around.end());
  });
}

// Null if there is none on that line.
const Inclusion* onLineOf(const Inclusion& inclusion, const std::set<Inclusion>& ofSameFile) {
  const auto at = ofSameFile.lower_bound(inclusion);
  if (at != ofSameFile.end() && at->line == inclusion.line) return &*at;
  return at != ofSameFile.begin() && std::prev(at)->line == inclusion.line ? &*std::prev(at) : nullptr;
}

// Only the graphs of scans, which unite many units, know that an include ran in some and not in others.
IncludeGraph::Edge edgeOf(const Inclusion& inclusion, bool ofScans) {
  IncludeGraph::Edge edge{.file = inclusion.from->shown,
                          .line = inclusion.line,
                          .name = inclusion.name,
                          .condition = inclusion.condition,
                          .bySystem = inclusion.bySystem};
  if (inclusion.isRepeat) edge.repeats = {inclusion.line};
  if (!inclusion.condition.empty()) {
    edge.when = When::Undecided;
  } else if (ofScans) {
    const std::lock_guard lock(inclusion.from->mutex);
    if (const Inclusion* skipped = onLineOf(inclusion, inclusion.from->skipped)) {
      edge.when = When::Sometimes;
      edge.condition = skipped->condition;
    }
  }
  return edge;
}

enum class View { Includes, IncludedBy, Whole, Inactive };

IncludeGraph graphOf(const Files& starts, const Inclusions& inclusions, View view) {
  IncludeGraph graph;
  graph.upward = view == View::IncludedBy;
  std::unordered_map<const SourceFile*, int> indices;
  const auto indexOf = [&](const SourceFile* file, std::string_view label) {
    const auto [at, isNew] = indices.emplace(file, static_cast<int>(graph.nodes.size()));
    if (isNew)
      graph.nodes.push_back(
          {.path = file->shown, .label = label, .system = file->system, .outside = file->outside});
    return at->second;
  };
  for (const SourceFile* file : starts) {
    const int index = indexOf(file, file->shown);
    graph.nodes[index].start = view != View::Whole;
  }
  for (const Inclusion& inclusion : inclusions) {
    const bool asSpelled = view == View::Includes && !isAbsolute(inclusion.name);
    IncludeGraph::Edge& edge = graph.edges.emplace_back(edgeOf(inclusion, view != View::Includes));
    edge.from = indexOf(inclusion.from, inclusion.from->shown);
    edge.to = indexOf(inclusion.to, asSpelled ? inclusion.name : inclusion.to->shown);
    if (view == View::Inactive) edge.when = When::Never;
  }
  if (view != View::Inactive) mergeParallelEdges(graph);
  return graph;
}

bool record(SourceFile& owner, std::set<Inclusion> SourceFile::*member, const Inclusion& inclusion) {
  const std::lock_guard lock(owner.mutex);
  return (owner.*member).insert(inclusion).second;
}

}  // namespace

Project::Project(SourceFiles& files, const IncludeOptions& options)
    : sources_(files, options),
      search_(sources_),
      configurations_(sources_, search_, options),
      settings_{options.allBranches, options.steps} {
  if (sources_.root().empty()) sources_.report({Severity::Error, "there is no such folder", options.root});
}

// Files without an extension, such as Eigen's and Qt's headers, are known by their directives.
bool Project::isSource(const std::string& path) {
  const std::string extension = extensionOf(path);
  const bool isKnown = std::find(std::begin(kSourceExtensions), std::end(kSourceExtensions), extension) !=
                       std::end(kSourceExtensions);
  if (!isKnown && !extension.empty()) return false;
  SourceFile* file = sources_.isExcluded(path) ? nullptr : sources_.find(path);
  if (file == nullptr || file->excluded) return false;
  if (isKnown && extension != ".m") return true;  // or it is MATLAB
  const Directives* directives = sources_.peekAt(*file);
  if (directives == nullptr || directives->list.empty()) return false;
  // A comment in a script may start with "# include" or "# if", but hardly ever looks like these.
  const Directive& first = directives->list.front();
  const bool isGuard = first.kind == Directive::Kind::IfNotDefined && first.text.empty();
  const bool namesHeader = first.isInclude() && (first.text.ends_with('>') || first.text.ends_with('"'));
  return directives->faults.empty() && (isGuard || namesHeader || first.kind == Directive::Kind::Once);
}

std::vector<std::string> Project::sourcesIn(std::string_view folder) {
  const std::string& real = sources_.findFolder(joinPath(sources_.root(), folder));
  if (real.empty()) {
    sources_.report({Severity::Error, "there is no such folder", std::string(folder)});
    return {};
  }
  std::vector<std::string> paths;
  for (const std::string& path : sources_.list(real)) {
    if (isSource(path)) paths.emplace_back(sources_.find(path)->shown);
  }
  std::sort(paths.begin(), paths.end());
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

std::vector<std::string> Project::sourcesInDatabase() const {
  std::vector<std::string> paths;
  for (const Configuration& each : configurations_.compiled()) {
    if (!each.file->excluded) paths.emplace_back(each.file->shown);
  }
  return paths;
}

Location Project::locate(std::string_view path) {
  const std::string full = joinPath(sources_.root(), path);
  SourceFile* file = sources_.findByName(path);
  if (file != nullptr && sources_.directivesOf(*file) != nullptr) {
    return {file, sources_.findFolder(folderOf(sources_.find(full) == file ? full : file->path))};
  }
  sources_.report({Severity::Error, file == nullptr ? "there is no such file" : "cannot read this file",
                   std::string(relativeTo(path, sources_.root()))});
  return {};
}

// Without the inclusions that only excluded files and -imacros lead to.
Unit Project::read(const Location& start, const Setup& setup, KnownHeaders* known) {
  // A header that is read by itself stands where an include would find it, so that #include_next passes it.
  Location location = start;
  const std::vector<std::string_view>& folders = setup.searchPath->folders;
  const auto own = std::find(folders.begin(), folders.end(), start.folder);
  if (own != folders.end()) location.next = static_cast<size_t>(own - folders.begin()) + 1;

  // A compiler takes it for #include in the file that it compiles, which then reads otherwise than as a
  // header.
  const std::vector<Directive>& directives = sources_.directivesOf(*start.file)->list;
  const auto isNext = [](const Directive& each) { return each.kind == Directive::Kind::IncludeNext; };
  if (std::any_of(directives.begin(), directives.end(), isNext) && configurations_.compiles(*start.file)) {
    location.next = setup.searchPath->firstAngle;
    known = nullptr;
  }

  Unit unit = preprocess(location, setup, sources_, search_, settings_, known);
  std::unordered_map<const SourceFile*, Inclusions> byIncluder;
  for (const Inclusion& inclusion : unit.inclusions) byIncluder[inclusion.from].push_back(inclusion);
  std::unordered_set<const SourceFile*> reached;
  unit.inclusions = walk({start.file}, false, [&](const SourceFile& file) -> const Inclusions& {
    reached.insert(&file);
    return byIncluder[&file];
  });
  std::erase_if(unit.skipped,
                [&](const Inclusion& each) { return !reached.contains(each.from) || each.to->excluded; });
  std::erase_if(unit.independent.locations,
                [&](const Location& each) { return !reached.contains(each.file) && !each.file->excluded; });
  return unit;
}

IncludeGraph Project::includes(const std::vector<std::string>& paths) {
  Files starts;
  Inclusions all;
  for (const std::string& path : paths) {
    const Location start = locate(path);
    if (start.file == nullptr) continue;
    starts.push_back(start.file);
    const Inclusions own = read(start, configurations_.setupFor(*start.file), nullptr).inclusions;
    all.insert(all.end(), own.begin(), own.end());
  }
  return graphOf(starts, all, View::Includes);
}

void Project::scan(std::string_view path) {
  const Location start = locate(path);
  if (start.file == nullptr || start.file->excluded) return;
  Setup& setup = configurations_.setupFor(*start.file);
  const Unit unit = read(start, setup, &setup.known);
  for (const Inclusion& inclusion : unit.inclusions) {
    if (record(*inclusion.from, &SourceFile::includes, inclusion))
      record(*inclusion.to, &SourceFile::includers, inclusion);
  }
  for (const Inclusion& inclusion : unit.skipped) record(*inclusion.from, &SourceFile::skipped, inclusion);
  setup.known.add(unit.independent);
  const std::lock_guard lock(scannedMutex_);
  scanned_.push_back(start.file);
}

Files Project::scannedFiles() {
  std::unique_lock lock(scannedMutex_);
  Files files = scanned_;
  lock.unlock();
  std::sort(files.begin(), files.end(),
            [](const SourceFile* a, const SourceFile* b) { return a->shown < b->shown; });
  return files;
}

IncludeGraph Project::whole() {
  const Files starts = scannedFiles();
  return graphOf(starts, walkScanned(starts, false), View::Whole);
}

IncludeGraph Project::inactive() {
  Files files = scannedFiles();
  for (const Inclusion& inclusion : walkScanned(files, false)) files.push_back(inclusion.to);
  std::set<Inclusion> never;
  for (SourceFile* file : std::unordered_set<SourceFile*>(files.begin(), files.end())) {
    const std::lock_guard lock(file->mutex);
    for (const Inclusion& skipped : file->skipped) {
      if (onLineOf(skipped, file->includes) == nullptr) never.insert(skipped);
    }
  }
  return graphOf({}, {never.begin(), never.end()}, View::Inactive);
}

Files Project::filesKnownAs(const std::string& name) {
  if (SourceFile* file = sources_.find(joinPath(sources_.root(), name))) return {file};
  Files files;
  const IncludeGraph all = whole();
  for (const int index : nodesNamed(all, name)) {
    const IncludeGraph::Node& node = all.nodes[index];
    SourceFile* file = node.system ? &sources_.systemHeader(node.path) : sources_.findByName(node.path);
    if (file != nullptr) files.push_back(file);
  }
  if (files.empty())
    sources_.report(
        {Severity::Error, "there is no such file, and nothing includes a header of this name", name});
  return files;
}

IncludeGraph Project::includedBy(const std::vector<std::string>& names) {
  Files starts;
  for (const std::string& name : names) {
    const Files files = filesKnownAs(name);
    starts.insert(starts.end(), files.begin(), files.end());
  }
  return graphOf(starts, walkScanned(starts, true), View::IncludedBy);
}

// Doxygen names a page after the file alone, or if others share that name, after the folders that differ.
std::string_view Project::distinctName(std::string_view path) {
  size_t shared = sharedFolderLength(path, path);
  for (const std::string_view other : search_.filesNamed(nameOf(path))) {
    const SourceFile* file = sources_.find(std::string(other));
    if (file != nullptr && !file->excluded) shared = std::min(shared, sharedFolderLength(path, file->path));
  }
  return path.substr(shared);
}

// Of a file, or of a folder's node.
std::string Project::absolutePathOf(std::string_view path) {
  if (const SourceFile* file = sources_.findByName(path); file != nullptr && file->outside) return file->path;
  return tidyPath(joinPath(sources_.root(), path));
}

std::string Project::link(std::string_view urlTemplate, std::string_view path) {
  const std::string absolute = absolutePathOf(path);
  std::string url;
  const auto take = [&](std::string_view field) {
    const bool found = urlTemplate.starts_with(field);
    if (found) urlTemplate.remove_prefix(field.size());
    return found;
  };
  while (!urlTemplate.empty()) {
    if (take("{path}")) {
      url += urlEncoded(path);
    } else if (take("{name}")) {
      url += urlEncoded(nameOf(path));
    } else if (take("{absolute}")) {
      url += urlEncoded(absolute);
    } else if (take("{doxygen}")) {
      url += doxygenPageName(distinctName(absolute), false);
    } else if (take("{Doxygen}")) {
      url += doxygenPageName(distinctName(absolute), true);
    } else {
      url += urlTemplate.front();
      urlTemplate.remove_prefix(1);
    }
  }
  return url;
}

}  // namespace sugi::includes
