#include "cli/includes/command.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/diagnostics.hpp"
#include "cli/delivery.hpp"
#include "cli/failure.hpp"
#include "cli/includes/compilers.hpp"
#include "cli/includes/disk_files.hpp"
#include "cli/includes/job.hpp"
#include "cli/includes/site.hpp"
#include "cli/progress.hpp"
#include "cli/system.hpp"
#include "includes/graph/cycles.hpp"
#include "includes/graph/names.hpp"
#include "includes/paths.hpp"

namespace sugi::cli {
namespace {

using includes::asPath;
using includes::asText;

constexpr std::size_t kMostWarningsShown = 20;

// Ends the command with kNothingRead.
struct BadInput {
  Diagnostics diagnostics;
};

[[noreturn]] void refuse(const std::string& path, const std::string& cause) {
  throw BadInput{{{Severity::Error, cause, path}}};
}

std::string describeInclude(const IncludeGraph::Edge& edge) {
  const std::string remarks = includes::remarksOn(edge);
  return std::string("  ")
      .append(edge.file)
      .append(":" + std::to_string(edge.line) + ": includes ")
      .append(edge.name)
      .append(remarks.empty() ? "\n" : " (" + remarks + ")\n");
}

std::string describeCycles(const IncludeGraph& graph) {
  const includes::Cycles cycles = includes::cyclesOf(graph);
  std::string text;
  for (const includes::IncludeCycle& cycle : cycles.listed) {
    text.append("Cycle: ").append(graph.nodes[cycle.front().from].path);
    for (const IncludeGraph::Edge& edge : cycle) text.append(" -> ").append(graph.nodes[edge.to].path);
    text += '\n';
    for (const IncludeGraph::Edge& edge : cycle) text += describeInclude(edge);
  }
  if (!cycles.others.empty())
    text += "The list of cycles is cut short. These includes lie on further ones:\n";
  for (const IncludeGraph::Edge& edge : cycles.others) text += describeInclude(edge);
  return text;
}

class IncludesCommand {
 public:
  explicit IncludesCommand(IncludesJob job)
      : job_(std::move(job)), disk_(job_.request.options.limits.inputBytes), current_(disk_.findFolder(".")) {
    sortOperands();
    job_.options.folder = current_;
    findDatabase();
    findRoot();
    prepareCompilers();
    project_.emplace(disk_, job_.options);
    stopOnError();
  }

  int run() { return job_.site.empty() ? answer() : makeSite(); }

 private:
  std::string absolute(const std::string& path) const { return asText(asPath(current_) / asPath(path)); }

  void sortOperands() {
    for (const std::string& operand : job_.operands) {
      if (std::string folder = disk_.findFolder(operand); !folder.empty()) {
        folders_.push_back(std::move(folder));
      } else if (!disk_.findFile(operand).empty()) {
        files_.push_back(absolute(operand));
      } else if (job_.includedBy) {
        headerNames_.push_back(operand);
      } else {
        refuse(operand, "there is no such file or folder");
      }
    }
    if (job_.includedBy && files_.empty() && headerNames_.empty())
      throw Failure{"--included-by needs the name of a header"};
  }

  void findDatabase() {
    std::string& path = job_.options.database;
    if (path.empty()) return;
    if (!disk_.findFolder(path).empty()) path = asText(asPath(path) / "compile_commands.json");
    if (disk_.findFile(path).empty()) {
      refuse(path,
             "there is no such compilation database; Meson writes one, and so does CMake with "
             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    }
    path = disk_.findFile(path);
  }

  void findRoot() {
    std::string& root = job_.options.root;
    if (!root.empty()) {
      if (disk_.findFolder(root).empty()) refuse(root, "there is no such folder");
      root = disk_.findFolder(root);
    } else if (!folders_.empty()) {
      root = projectRoot(folders_.front(), current_);
    } else if (!files_.empty()) {
      root = projectRoot(disk_.findFolder(asText(asPath(files_.front()).parent_path())), current_);
    } else {
      root = projectRoot(job_.options.database.empty() ? current_ : folderOfATypicalSource(), current_);
    }
  }

  // A build folder may lie anywhere, so it says nothing about the root.
  std::string folderOfATypicalSource() {
    const std::filesystem::path build = asPath(job_.options.database).parent_path();
    const std::string top = asText(build.root_path());
    std::vector<std::string> sources =
        IncludeProject(disk_, {.root = top, .database = job_.options.database}).sourcesInDatabase();
    for (std::string& path : sources) path = includes::joinPath(top, path);
    std::erase_if(sources, [&](const std::string& path) { return includes::isInside(path, asText(build)); });
    return sources.empty() ? asText(build) : includes::folderOf(sources[sources.size() / 2]);
  }

  void prepareCompilers() {
    IncludeOptions& options = job_.options;
    if (options.compiler == "none" || (options.compiler.empty() && options.database.empty())) return;
    compilers_.emplace(options.compiler, projectRoot(options.root, options.root));
    options.cpath = compilers_->cpath();
    options.runCompiler = [this](const CompilerCall& call) { return compilers_->run(call); };
  }

  void stopOnError() const {
    // An unreadable header is only a warning, but this one is cut off by a limit.
    if (const std::string large = disk_.firstTooLarge(); !large.empty()) {
      refuse(std::string(includes::relativeTo(large, job_.options.root)),
             beyondLimit(job_.request.options.limits.inputBytes, "bytes", "inputBytes"));
    }
    if (project_->ok()) return;
    Diagnostics errors = project_->diagnostics();
    std::erase_if(errors, [](const Diagnostic& each) { return each.severity != Severity::Error; });
    throw BadInput{std::move(errors)};
  }

  void printWarnings() const {
    Diagnostics warnings = project_->diagnostics();
    if (warnings.size() > kMostWarningsShown && !job_.request.verbose) {
      const std::size_t more = warnings.size() - kMostWarningsShown;
      warnings.resize(kMostWarningsShown);
      warnings.push_back({Severity::Warning, "and " + std::to_string(more) + " more; -v shows all"});
    }
    printMessage(messagesOf(warnings, job_.request));
  }

  // The sources in the folders that were named; if there are none, in the database or else under the root.
  std::vector<std::string> sourcesOfTree() {
    if (folders_.empty() && !job_.options.database.empty()) return project_->sourcesInDatabase();
    std::vector<std::string> sources;
    for (const std::string& folder : folders_.empty() ? std::vector{job_.options.root} : folders_) {
      const std::vector<std::string> found = project_->sourcesIn(folder);
      if (found.empty()) refuse(folder, "there are no C or C++ sources in this folder");
      sources.insert(sources.end(), found.begin(), found.end());
    }
    return sources;
  }

  std::vector<std::string> namedSources() {
    std::vector<std::string> sources =
        folders_.empty() && !files_.empty() ? std::vector<std::string>() : sourcesOfTree();
    sources.insert(sources.end(), files_.begin(), files_.end());
    return sources;
  }

  void scan(const std::vector<std::string>& sources) {
    runWithProgress(workersFor(job_.request), sources.size(), !job_.request.quiet,
                    [&](int at) { project_->scan(sources[at]); });
    stopOnError();
  }

  IncludeGraph graphInQuestion() {
    if (job_.includedBy) {
      scan(sourcesOfTree());
      std::vector<std::string> names = files_;
      names.insert(names.end(), headerNames_.begin(), headerNames_.end());
      return project_->includedBy(names);
    }
    if (folders_.empty() && !files_.empty()) return project_->includes(files_);
    scan(namedSources());
    return project_->whole();
  }

  // A file that exists is meant itself, under the path that the graph gives it.
  std::string asKnownToGraph(const std::string& header) {
    return disk_.findFile(header).empty() ? header : std::string(project_->pathOf(absolute(header)));
  }

  // True if there are any.
  bool listCycles(const IncludeGraph& graph) const {
    if (!job_.query.markCycles) return false;
    const std::string text = describeCycles(graph);
    if (job_.wantsPicture) {
      printMessage(text);
    } else {
      writeOutput(std::string(kStandardStream), text);
    }
    return !text.empty();
  }

  int answer() {
    IncludeGraph graph = graphInQuestion();
    stopOnError();
    printWarnings();

    // Cycles are listed before the graph is cut short.
    const IncludeQuery& query = job_.query;
    graph =
        select(graph, {.system = query.system, .why = asKnownToGraph(query.why), .folders = query.folders});
    if (graph.nodes.empty() && !query.why.empty()) throw Failure{"no include leads to " + query.why};
    const bool hasCycles = listCycles(graph);
    if (!job_.wantsPicture) return hasCycles ? kFailed : kSucceeded;

    graph = select(graph, {.markCycles = query.markCycles,
                           .depth = query.depth,
                           .maxNodes = query.maxNodes,
                           .reduce = query.reduce});
    const int status = drawAndWrite(graph);
    return hasCycles ? kFailed : status;
  }

  // What goes to a stream is taken to end up in the current folder.
  std::string folderOfOutput(const std::string& path) {
    const std::string folder = disk_.findFolder(includes::folderOf(absolute(path)));
    return path == kStandardStream || folder.empty() || placeOf(path).empty() || folder == "/dev" ? current_
                                                                                                  : folder;
  }

  std::string linkTo(std::string_view path, const std::string& folder) {
    if (job_.url) return project_->link(*job_.url, path);
    return asText(
        asPath(project_->link("{absolute}", path)).lexically_relative(includes::urlEncoded(folder)));
  }

  // Default links start at the output's folder, so each folder gets a drawing of its own.
  int drawAndWrite(const IncludeGraph& graph) {
    const std::string stem = files_.empty() ? "includes" : files_.front();
    const std::vector<std::string> paths = pathsOf(job_.request, stem, 1);
    OutputGuard guard;
    for (const std::string& path : project_->inputs()) guard.protect(path);
    for (const std::string& path : job_.request.fontFiles) guard.protect(path);
    claimOutputs(guard, job_.request, stem, 1);

    std::map<std::string, std::vector<std::size_t>> byFolder;
    for (std::size_t at = 0; at < paths.size(); ++at)
      byFolder[job_.url ? "" : folderOfOutput(paths[at])].push_back(at);
    bool ok = true;
    for (const auto& outputs : byFolder) {
      Request request = job_.request;
      request.formats.clear();
      std::vector<std::string> own;
      for (const std::size_t at : outputs.second) {
        request.formats.push_back(job_.request.formats[at]);
        own.push_back(paths[at]);
      }
      const IncludeStyle style{[&](std::string_view path) { return linkTo(path, outputs.first); },
                               job_.group};
      Rendering rendering = renderAll(draw(picture(graph, style), request.options), request, false);
      writeAll(rendering, request, own);
      printMessage(rendering.messages);
      ok = ok && rendering.ok;
    }
    return ok ? kSucceeded : kFailed;
  }

  // Every header that is reached gets a page too, even by an inactive include, and read by itself it may
  // reach further ones.
  IncludeGraph scanAllThatIsReached() {
    std::set<std::string, std::less<>> scanned;
    for (std::vector<std::string> pending = namedSources();;) {
      scan(pending);
      scanned.insert(pending.begin(), pending.end());
      pending.clear();
      IncludeGraph whole = project_->whole();
      for (const IncludeGraph& graph : {whole, project_->inactive()}) {
        for (const IncludeGraph::Node& node : graph.nodes) {
          if (!node.system && scanned.emplace(node.path).second) pending.emplace_back(node.path);
        }
      }
      if (pending.empty()) return whole;
    }
  }

  int makeSite() {
    const IncludeGraph whole = select(scanAllThatIsReached(), {.system = job_.query.system});
    printWarnings();
    writeSite(*project_, whole, asText(asPath(job_.options.root).filename()), job_);
    return listCycles(whole) ? kFailed : kSucceeded;
  }

  IncludesJob job_;
  DiskFiles disk_;
  std::string current_;
  std::vector<std::string> folders_;
  std::vector<std::string> files_;
  std::vector<std::string> headerNames_;  // operands of --included-by that are no files
  std::optional<Compilers> compilers_;
  std::optional<IncludeProject> project_;
};

}  // namespace

int runIncludes(Arguments& arguments) {
  IncludesJob job = readIncludesJob(arguments);
  if (job.wantsHelp) {
    writeOutput(std::string(kStandardStream), includesUsage());
    return kSucceeded;
  }
  try {
    return IncludesCommand(std::move(job)).run();
  } catch (const BadInput& fault) {
    for (const Diagnostic& error : fault.diagnostics) printMessage(describe(error));
    return kNothingRead;
  }
}

}  // namespace sugi::cli
