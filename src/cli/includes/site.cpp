#include "cli/includes/site.hpp"

#include <algorithm>
#include <map>

#include "cli/failure.hpp"
#include "cli/includes/site_folder.hpp"
#include "cli/progress.hpp"
#include "cli/system.hpp"
#include "includes/graph/names.hpp"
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

class SiteWriter {
 public:
  SiteWriter(IncludeProject& project, const IncludeGraph& whole, std::string_view title,
             const IncludesJob& job)
      : project_(project), whole_(whole), title_(title), job_(job), options_(job.request.options) {
    // What the user sets comes later, and so holds.
    options_.graphAttributes.insert(options_.graphAttributes.begin(), {{"maxwidth", "1000"},
                                                                       {"highlight", "true"},
                                                                       {"theme", "auto"},
                                                                       {"accessible", "true"},
                                                                       {"compact", "true"},
                                                                       {"bgcolor", "transparent"}});
    for (const IncludeGraph::Node& node : whole.nodes) {
      if (!node.system) index_.rows.push_back({node.path});
    }
    std::sort(index_.rows.begin(), index_.rows.end(),
              [](const auto& a, const auto& b) { return a.path < b.path; });
    index_.edges = whole.edges.size();
    index_.cycles = findCycles(whole);
    index_.warnings = project.diagnostics();
    for (const IncludeCycle& cycle : index_.cycles) {
      for (const IncludeGraph::Edge& edge : cycle) cyclesByFile_.emplace(edge.file, &cycle);
    }
  }

  void write() {
    std::vector<std::string> names = {"index.html", "site.css", "site.js", "files.js"};
    for (const IndexPage::Row& row : index_.rows) names.push_back(pageOf(row.path));
    const SiteFolder folder(job_.site, std::move(names));

    runWithProgress(workersFor(job_.request), index_.rows.size(), !job_.request.quiet, [&](int at) {
      IndexPage::Row& row = index_.rows[at];
      const FilePage page = pageFor(row.path);
      row.includes = page.includes.whole.nodes.size() - 1;
      row.includedBy = page.includedBy.whole.nodes.size() - 1;
      folder.write(pageOf(row.path), fileHtml(title_, page));
    });
    index_.foldersSvg = drawOverview();
    folder.write("site.css", siteStyle());
    folder.write("site.js", siteScript());
    folder.write("files.js", fileListScript(index_));
    folder.write("index.html", indexHtml(title_, index_));
    folder.removeOldPages();
    if (!job_.request.quiet)
      printMessage("Wrote the pages of " + std::to_string(index_.rows.size()) + " files; open " +
                   folder.pathOf("index.html") + '\n');
  }

 private:
  FilePage pageFor(std::string_view path) const {
    const std::vector<std::string> file = {std::string(path)};
    FilePage page;
    page.path = path;
    page.includes = drawForPage(project_.includes(file), path);
    page.includedBy = drawForPage(project_.includedBy(file), path);
    for (auto [at, end] = cyclesByFile_.equal_range(path); at != end; ++at) page.cycles.push_back(at->second);
    if (job_.url) page.sourceUrl = project_.link(*job_.url, path);
    return page;
  }

  PageGraph drawForPage(IncludeGraph graph, std::string_view path) const {
    if (graph.nodes.empty()) throw Failure{"cannot read " + std::string(path)};
    if (!job_.query.system) graph = select(graph, {.system = false});
    IncludeQuery query = job_.query;
    query.markCycles = true;
    const IncludeGraph shown = select(graph, query);
    const std::string wayUp = wayUpFrom(pageOf(path));
    const IncludeStyle style{[&](std::string_view other) { return wayUp + urlEncoded(pageOf(other)); },
                             job_.group};
    std::string svg = svgOf(picture(shown, style), graph.upward ? "up" : "down", path);
    return {std::move(graph), shown.nodes.size(), std::move(svg)};
  }

  std::string drawOverview() const {
    const IncludeGraph folders = overviewOf(whole_);
    if (folders.nodes.size() < 2 || folders.edges.empty()) return {};
    const auto link = [&](std::string_view path) {
      const auto node = std::find_if(folders.nodes.begin(), folders.nodes.end(),
                                     [&](const auto& each) { return each.path == path; });
      return node->folder ? "index.html?q=/" + urlEncoded(path) + '/' : urlEncoded(pageOf(path));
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
  std::string_view title_;
  const IncludesJob& job_;
  Options options_;
  IndexPage index_;
  std::multimap<std::string_view, const IncludeCycle*> cyclesByFile_;
};

}  // namespace

void writeSite(IncludeProject& project, const IncludeGraph& whole, std::string_view title,
               const IncludesJob& job) {
  SiteWriter(project, whole, title, job).write();
}

}  // namespace sugi::cli
