#include "cli/includes/site.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "cli/failure.hpp"
#include "cli/includes/site_folder.hpp"
#include "cli/progress.hpp"
#include "cli/system.hpp"
#include "includes/graph/names.hpp"
#include "includes/graph/queries.hpp"
#include "includes/site/assets.hpp"
#include "includes/site/pages.hpp"

namespace sugi::cli {
namespace {

using namespace includes;

// In the index's overview.
constexpr std::size_t kEnoughFolders = 8;
constexpr std::size_t kMostFolders = 40;
constexpr int kDeepestFolders = 8;

// The folders, deep enough to show some structure, and few enough to be taken in at a glance.
IncludeGraph overviewOf(const IncludeGraph& whole) {
  IncludeGraph best;
  for (int levels = 1; levels <= kDeepestFolders && best.nodes.size() < kEnoughFolders; ++levels) {
    IncludeGraph folders = select(whole, {.system = false, .folders = levels, .reduce = true});
    if (folders.nodes.size() > kMostFolders) break;
    best = std::move(folders);
  }
  return best;
}

// All pages are cut from one graph, that of all scans together, so that they agree with each other.
class SiteWriter {
 public:
  SiteWriter(IncludeProject& project, const IncludeGraph& whole, std::string_view title,
             const IncludesJob& job)
      : project_(project),
        whole_(whole),
        downward_(whole, false),
        upward_(whole, true),
        inactive_(select(project.inactive(), {.system = job.query.system})),
        cycles_(cyclesOf(whole)),
        job_(job),
        options_(job.request.options),
        site_{title, PageNames(whole.nodes)} {
    // What the user sets comes later, and so holds.
    options_.graphAttributes.insert(options_.graphAttributes.begin(), {{"maxwidth", "1000"},
                                                                       {"highlight", "true"},
                                                                       {"theme", "auto"},
                                                                       {"accessible", "true"},
                                                                       {"compact", "true"},
                                                                       {"bgcolor", "transparent"}});
    listFiles();
    listCycles();
    for (const IncludeGraph::Edge& edge : inactive_.edges) {
      const IncludeGraph::Node& from = inactive_.nodes[edge.from];
      const IncludeGraph::Node& to = inactive_.nodes[edge.to];
      inactiveByEnd_[{false, from.system, from.path}].push_back({&edge, &to});
      inactiveByEnd_[{true, to.system, to.path}].push_back({&edge, &from});
    }
  }

  void write() {
    const std::string fileList = fileListScript(site_, index_);
    site_.version = digestOf(std::string(siteStyle()).append(siteScript()).append(fileList));
    std::vector<std::string> names = {"index.html", "site.css", "site.js", "files.js"};
    for (const IndexPage::Row& row : index_.rows) names.push_back(pageOf(row.file));
    const SiteFolder folder(job_.site, std::move(names));

    runWithProgress(workersFor(job_.request), index_.rows.size(), !job_.request.quiet, [&](int at) {
      IndexPage::Row& row = index_.rows[at];
      const FilePage page = pageFor(nodesOfRows_[at]);
      row.includes = countsOf(page.includes.whole);
      row.includedBy = countsOf(page.includedBy.whole);
      folder.write(pageOf(row.file), fileHtml(site_, page));
    });
    index_.foldersSvg = drawOverview();
    folder.write("site.css", siteStyle());
    folder.write("site.js", siteScript());
    folder.write("files.js", fileList);
    folder.write("index.html", indexHtml(site_, index_));
    if (!job_.request.quiet)
      printMessage("Wrote the pages of " + std::to_string(index_.rows.size()) + " files; open " +
                   folder.pathOf("index.html") + '\n');
  }

 private:
  void listFiles() {
    nodesOfRows_.resize(whole_.nodes.size());
    std::iota(nodesOfRows_.begin(), nodesOfRows_.end(), 0);
    const auto key = [&](int node) { return std::pair(whole_.nodes[node].system, whole_.nodes[node].path); };
    std::sort(nodesOfRows_.begin(), nodesOfRows_.end(), [&](int a, int b) { return key(a) < key(b); });
    for (const int node : nodesOfRows_) index_.rows.push_back({whole_.nodes[node]});
    index_.edges = whole_.edges.size();
    index_.warnings = project_.diagnostics();
  }

  void listCycles() {
    cyclesByNode_.resize(whole_.nodes.size());
    for (const IncludeCycle& cycle : cycles_.listed) {
      index_.cycles.listed.push_back(&cycle);
      for (const IncludeGraph::Edge& edge : cycle) cyclesByNode_[edge.from].listed.push_back(&cycle);
    }
    index_.cycles.otherIncludes = cycles_.others.size();
    for (const IncludeGraph::Edge& edge : cycles_.others) {
      ++cyclesByNode_[edge.from].otherIncludes;
      if (edge.to != edge.from) ++cyclesByNode_[edge.to].otherIncludes;
    }
  }

  std::string pageOf(const IncludeGraph::Node& file) const {
    return std::string(site_.pages.of(file.path, file.system));
  }

  FilePage pageFor(int node) const {
    const IncludeGraph::Node& file = whole_.nodes[node];
    return {graphFor(node, false), graphFor(node, true), cyclesByNode_[node],
            job_.url && !file.system ? project_.link(*job_.url, file.path) : ""};
  }

  PageGraph graphFor(int node, bool upward) const {
    const IncludeGraph::Node& file = whole_.nodes[node];
    PageGraph graph{reachedFrom(whole_, upward ? upward_ : downward_, node, upward)};
    if (const auto found = inactiveByEnd_.find({upward, file.system, file.path});
        found != inactiveByEnd_.end())
      graph.inactive = found->second;
    if (graph.whole.edges.empty()) return graph;

    const IncludeQuery& query = job_.query;
    const IncludeGraph shown = select(
        graph.whole,
        {.markCycles = true, .depth = query.depth, .maxNodes = query.maxNodes, .reduce = query.reduce});
    const std::string wayUp = wayUpFrom(pageOf(file));
    const IncludeStyle style{
        [&](std::string_view other) { return wayUp + urlEncoded(site_.pages.of(other)); }, job_.group};
    graph.drawn = shown.nodes.size();
    graph.svg = svgOf(picture(shown, style), upward ? "up" : "down", file.path);
    return graph;
  }

  std::string drawOverview() const {
    const IncludeGraph folders = overviewOf(whole_);
    if (folders.nodes.size() < 2 || folders.edges.empty()) return {};
    const auto link = [&](std::string_view path) {
      const auto node = std::find_if(folders.nodes.begin(), folders.nodes.end(),
                                     [&](const auto& each) { return each.path == path; });
      return node->folder ? "index.html?in=" + urlEncoded(path) + '/' : urlEncoded(site_.pages.of(path));
    };
    return svgOf(picture(folders, {link}), "overview", "the folders");
  }

  // `id` keeps the ids of the drawings on one page apart.
  std::string svgOf(Graph graph, const char* id, std::string_view subject) const {
    graph.set({{"id", id}});
    Output svg = convert(graph, "svg", options_);
    if (!svg.ok) throw Failure{"cannot draw " + std::string(subject) + ": " + svg.diagnostics.back().message};
    return std::move(svg.bytes);
  }

  IncludeProject& project_;
  const IncludeGraph& whole_;
  Adjacency downward_;
  Adjacency upward_;
  IncludeGraph inactive_;
  Cycles cycles_;
  const IncludesJob& job_;
  Options options_;
  Site site_;
  IndexPage index_;
  std::vector<int> nodesOfRows_;
  std::vector<CycleList> cyclesByNode_;
  // By whether the file is the one that is included, whether it is a system header, and its path.
  std::map<std::tuple<bool, bool, std::string_view>, std::vector<InactiveInclude>> inactiveByEnd_;
};

}  // namespace

void writeSite(IncludeProject& project, const IncludeGraph& whole, std::string_view title,
               const IncludesJob& job) {
  SiteWriter(project, whole, title, job).write();
}

}  // namespace sugi::cli
