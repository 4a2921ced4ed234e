#include "cli/includes/command.hpp"

#include <algorithm>
#include <set>

#include "base/diagnostics.hpp"
#include "cli/delivery.hpp"
#include "cli/failure.hpp"
#include "cli/includes/disk_files.hpp"
#include "cli/includes/job.hpp"
#include "cli/includes/site.hpp"
#include "cli/progress.hpp"
#include "cli/system.hpp"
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

std::string describeCycles(const IncludeGraph& graph) {
  std::string text;
  for (const std::vector<IncludeGraph::Edge>& cycle : findCycles(graph)) {
    text.append("Cycle: ").append(graph.nodes[cycle.front().from].path);
    for (const IncludeGraph::Edge& edge : cycle) text.append(" -> ").append(graph.nodes[edge.to].path);
    text += '\n';
    for (const IncludeGraph::Edge& edge : cycle) {
      text.append("  ")
          .append(edge.file)
          .append(":" + std::to_string(edge.line) + ": includes ")
          .append(edge.name) += '\n';
    }
  }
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
    std::vector<std::string> sources =
        IncludeProject(disk_, {.root = asText(build), .database = job_.options.database}).sourcesInDatabase();
    std::erase_if(sources, [](const std::string& path) { return asPath(path).is_relative(); });
    return asText(sources.empty() ? build : asPath(sources[sources.size() / 2]).parent_path());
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
    const std::filesystem::path real = asPath(disk_.findFile(header));
    if (real.empty()) return header;
    const std::string inRoot = asText(real.lexically_relative(asPath(job_.options.root)));
    return inRoot.empty() || inRoot.starts_with("../") ? asText(real) : inRoot;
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
    const std::string url = job_.url.value_or("{path}");
    const IncludeStyle style{[&](std::string_view path) { return project_->link(url, path); }, job_.group};
    const std::string stem = files_.empty() ? "includes" : files_.front();
    const int status =
        deliver(draw(picture(graph, style), job_.request.options), job_.request, stem, project_->inputs());
    return hasCycles ? kFailed : status;
  }

  // Every header that is reached gets a page too, and read by itself it may reach further ones.
  IncludeGraph scanAllThatIsReached() {
    std::set<std::string, std::less<>> scanned;
    for (std::vector<std::string> pending = namedSources();;) {
      scan(pending);
      scanned.insert(pending.begin(), pending.end());
      pending.clear();
      IncludeGraph whole = project_->whole();
      for (const IncludeGraph::Node& node : whole.nodes) {
        if (!node.system && !scanned.contains(node.path)) pending.emplace_back(node.path);
      }
      if (pending.empty()) return whole;
    }
  }

  int makeSite() {
    const IncludeGraph whole = scanAllThatIsReached();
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
