#include "includes/site/pages.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <nlohmann/json.hpp>

#include "base/markup.hpp"
#include "base/utf8.hpp"
#include "includes/graph/names.hpp"

namespace sugi::includes {
namespace {

constexpr std::size_t kLongestOpenList = 24;  // a longer list of direct includes starts folded
constexpr std::size_t kMostListedFaults = 200;

std::string asHtml(std::string_view text) { return escapedMarkup(utf8::repaired(text)); }

std::string asScriptString(std::string_view text) {
  return nlohmann::json(utf8::repaired(text)).dump(-1, ' ', true);
}

std::string counted(std::size_t count, std::string_view noun) {
  return (std::to_string(count) + ' ').append(noun).append(count == 1 ? "" : "s");
}

using Node = IncludeGraph::Node;

std::string shownName(std::string_view path, bool system) {
  return system ? std::string("<").append(path).append(">") : std::string(path);
}

class Document {
 public:
  Document(const Site& site, std::string_view title, std::string wayUp)
      : pages_(site.pages), wayUp_(std::move(wayUp)) {
    add({R"(<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>)",
         asHtml(title), " · ", asHtml(site.title), R"(</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href=")",
         wayUp_, "site.css?", site.version, "\">\n<script defer src=\"", wayUp_, "site.js?", site.version,
         "\"></script>\n</head>\n"});
    add({"<body data-root=\"", wayUp_, "\">\n<header><div class=\"bar\"><a href=\"", wayUp_, "index.html\">",
         asHtml(site.title), "</a>\n"});
    add({R"html(<div class="search" role="search" hidden><input type="search" aria-label="Search files" )html"
         R"html(placeholder="Search files (press /)" autocomplete="off" spellcheck="false"></div>)html"
         "\n</div></header>\n<main>\n"});
  }

  void add(std::initializer_list<std::string_view> pieces) {
    for (const std::string_view piece : pieces) text_ += piece;
  }

  // The folder is fainter than the name.
  std::string linkTo(std::string_view path, bool system = false) const {
    const std::string_view page = pages_.of(path, system);
    if (page.empty()) return asHtml(shownName(path, system));
    const std::size_t name = system ? 0 : path.rfind('/') + 1;
    const std::string folder = name > 0 ? "<span>" + asHtml(path.substr(0, name)) + "</span>" : "";
    return "<a href=\"" + wayUp_ + urlEncoded(page) + "\">" + folder +
           asHtml(shownName(path.substr(name), system)) + "</a>";
  }

  // Each folder leads to the index of its files.
  void addPathHeading(std::string_view path) {
    add({"<h1>"});
    std::size_t start = 0;
    for (std::size_t slash = path.find('/', 1); slash != std::string_view::npos;
         slash = path.find('/', start)) {
      add({"<a href=\"", wayUp_, "index.html?in=", urlEncoded(path.substr(0, slash + 1)), "\">",
           asHtml(path.substr(start, slash - start)), "</a><span>/</span><wbr>"});
      start = slash + 1;
    }
    add({asHtml(path.substr(start)), "</h1>\n"});
  }

  void addFigure(std::string_view svg, std::string_view caption) {
    add({"<figure>\n", svg.substr(std::min(svg.size(), svg.find("<svg")))});
    if (!caption.empty()) add({"<figcaption>", caption, "</figcaption>\n"});
    add({"</figure>\n"});
  }

  void addCycles(const CycleList& cycles) {
    if (cycles.listed.empty() && cycles.otherIncludes == 0) return;
    add({R"(<section class="alert" id="cycles"><h2>)",
         cycles.otherIncludes == 0 ? counted(cycles.listed.size(), "include cycle") : "Include cycles",
         "</h2>\n<ul tabindex=\"0\">\n"});
    for (const IncludeCycle* cycle : cycles.listed) {
      add({"<li><code>"});
      for (const IncludeGraph::Edge& edge : *cycle)
        add({linkTo(edge.file), ":", std::to_string(edge.line), " → "});
      add({linkTo(cycle->front().file), "</code></li>\n"});
    }
    add({"</ul>"});
    if (cycles.otherIncludes > 0) {
      add({"<p>The list is cut short: further cycles pass through ",
           counted(cycles.otherIncludes, "more include"), ". The drawings show all in orange.</p>"});
    }
    add({"</section>\n"});
  }

  std::string finish() && {
    add({"</main>\n<footer>Drawn by <code>sugi includes</code>. Arrows point at what is included. ",
         "A grey border marks a system header. A dotted arrow depends on the includer, and a dashed one on "
         "what only a compiler knows.</footer>\n</body>\n</html>\n"});
    return std::move(text_);
  }

 private:
  const PageNames& pages_;
  std::string wayUp_;
  std::string text_;
};

// The edges at the page's own file, which is the graph's first node.
std::vector<IncludeGraph::Edge> directEdges(const IncludeGraph& graph) {
  std::vector<IncludeGraph::Edge> direct;
  std::copy_if(graph.edges.begin(), graph.edges.end(), std::back_inserter(direct),
               [&](const IncludeGraph::Edge& edge) { return (graph.upward ? edge.to : edge.from) == 0; });
  return direct;
}

void openList(Document& html, std::size_t count, const std::string& noun, std::string_view kind) {
  html.add({"<details class=\"", kind, count <= kLongestOpenList ? "\" open>" : "\">", "<summary>",
            counted(count, noun), "</summary>\n<ul>\n"});
}

void addInclude(Document& html, const IncludeGraph::Edge& edge, const Node& other) {
  const std::string remarks = remarksOn(edge);
  html.add({"<li><code>", html.linkTo(other.path, other.system), "</code> <small>",
            edge.line > 0   ? "line&nbsp;" + std::to_string(edge.line)
            : edge.bySystem ? "in a system header"
                            : "by a flag",
            edge.from == edge.to ? ", itself" : "", remarks.empty() ? "" : ", ", asHtml(remarks),
            "</small></li>\n"});
}

void addLists(Document& html, const PageGraph& graph) {
  const bool upward = graph.whole.upward;
  const std::string noun = upward ? "includer" : "include";
  if (const std::vector<IncludeGraph::Edge> direct = directEdges(graph.whole); !direct.empty()) {
    openList(html, direct.size(), "direct " + noun, "direct");
    for (const IncludeGraph::Edge& edge : direct)
      addInclude(html, edge, graph.whole.nodes[upward ? edge.from : edge.to]);
    html.add({"</ul></details>\n"});
  }
  if (graph.inactive.empty()) return;
  openList(html, graph.inactive.size(), "inactive " + noun, "inactive");
  for (const InactiveInclude& each : graph.inactive) addInclude(html, *each.edge, *each.other);
  html.add({"</ul></details>\n"});
}

// "12 files, 3 directly; 2 inactive"
std::string summaryOf(const PageGraph& graph) {
  const Counts counts = countsOf(graph.whole);
  std::string text = graph.whole.edges.empty() ? "" : "itself";
  if (counts.all > 0) text = counted(counts.all, "file") + ", " + std::to_string(counts.direct) + " directly";
  if (!graph.inactive.empty())
    text += (text.empty() ? "" : "; ") + std::to_string(graph.inactive.size()) + " inactive";
  return text.empty() ? "nothing" : text;
}

void addGraphSection(Document& html, const PageGraph& graph) {
  const bool upward = graph.whole.upward;
  const std::size_t total = graph.whole.nodes.size() - 1;
  html.add({"<section id=\"", upward ? "included-by" : "includes", "\"><h2>",
            upward ? "Included by" : "Includes", " <small>", summaryOf(graph), "</small></h2>\n"});
  if (!graph.svg.empty()) {
    html.addFigure(graph.svg, graph.drawn > total
                                  ? ""
                                  : "The nearest " + std::to_string(graph.drawn - 1) + " of " +
                                        counted(total, "file") + ". The graph goes on behind a red border.");
  }
  addLists(html, graph);
  html.add({"</section>\n"});
}

void addFileTable(Document& html, const std::vector<IndexPage::Row>& rows) {
  const auto numbersOf = [](const IndexPage::Row& row) {
    return std::array{row.includes.direct, row.includes.all, row.includedBy.direct, row.includedBy.all};
  };
  std::array<std::size_t, 4> largest = {1, 1, 1, 1};
  for (const IndexPage::Row& row : rows) {
    for (std::size_t i = 0; i < largest.size(); ++i) largest[i] = std::max(largest[i], numbersOf(row)[i]);
  }
  html.add({R"(<section id="files"><h2>Files <small id="count" role="status"></small></h2>
<table>
<caption>Counts of files. “Directly” counts those that an include names; “in all” adds those that are reached through other files. System headers stand in brackets.</caption>
<thead><tr><th>File</th><th>Includes directly</th><th>Includes in all</th><th>Included by directly</th><th>Included by in all</th></tr></thead>
<tbody>
)"});
  for (const IndexPage::Row& row : rows) {
    html.add({"<tr><td>", html.linkTo(row.file.path, row.file.system), "</td>"});
    for (std::size_t i = 0; i < largest.size(); ++i) {
      const std::size_t count = numbersOf(row)[i];
      html.add({"<td style=\"--share:", std::to_string(count * 100 / largest[i]), "\">",
                row.file.system && i < 2 && count == 0 ? "" : std::to_string(count), "</td>"});
    }
    html.add({"</tr>\n"});
  }
  html.add({"</tbody>\n</table></section>\n"});
}

void addWarnings(Document& html, const Diagnostics& warnings) {
  if (warnings.empty()) return;
  html.add({R"(<section class="alert" id="warnings"><h2>)", counted(warnings.size(), "warning"),
            "</h2>\n<ul tabindex=\"0\">\n"});
  for (std::size_t i = 0; i < std::min(warnings.size(), kMostListedFaults); ++i) {
    const Diagnostic& warning = warnings[i];
    html.add({"<li><code>", asHtml(warning.file), warning.line > 0 ? ':' + std::to_string(warning.line) : "",
              "</code> ", asHtml(warning.message), "</li>\n"});
  }
  if (warnings.size() > kMostListedFaults)
    html.add({"<li>and ", std::to_string(warnings.size() - kMostListedFaults), " more</li>\n"});
  html.add({"</ul></section>\n"});
}

}  // namespace

Counts countsOf(const IncludeGraph& ofPage) {
  const auto isDirect = [&](const IncludeGraph::Edge& edge) {
    return (ofPage.upward ? edge.to : edge.from) == 0 && edge.from != edge.to;
  };
  return {static_cast<std::size_t>(std::count_if(ofPage.edges.begin(), ofPage.edges.end(), isDirect)),
          ofPage.nodes.size() - 1};
}

std::string fileHtml(const Site& site, const FilePage& page) {
  const Node& file = page.includes.whole.nodes.front();
  const std::string name =
      shownName(file.path.substr(file.system ? 0 : file.path.rfind('/') + 1), file.system);
  const bool showsIncludes = !file.system || !page.includes.whole.edges.empty();
  Document html(site, name, wayUpFrom(site.pages.of(file.path, file.system)));
  if (file.system) {
    html.add({"<h1>", asHtml(name), "</h1>\n"});
  } else {
    html.addPathHeading(file.path);
  }
  html.add({R"(<ul class="facts">)", file.system    ? "<li>A system header</li>"
                                     : file.outside ? "<li>Outside the root</li>"
                                                    : ""});
  if (showsIncludes)
    html.add({R"(<li><a href="#includes">Includes )", summaryOf(page.includes), "</a></li>"});
  html.add({R"(<li><a href="#included-by">Included by )", summaryOf(page.includedBy), "</a></li>"});
  if (!page.sourceUrl.empty())
    html.add({"<li><a href=\"", asHtml(page.sourceUrl), "\">View the source</a></li>"});
  html.add({"</ul>\n"});
  html.addCycles(page.cycles);
  if (showsIncludes) addGraphSection(html, page.includes);
  addGraphSection(html, page.includedBy);
  return std::move(html).finish();
}

std::string indexHtml(const Site& site, const IndexPage& index) {
  const auto systemHeaders = static_cast<std::size_t>(std::count_if(
      index.rows.begin(), index.rows.end(), [](const IndexPage::Row& row) { return row.file.system; }));
  Document html(site, "Include graphs", "");
  html.add({"<h1>Include graphs of ", asHtml(site.title), "</h1>\n<ul class=\"facts\"><li>",
            counted(index.rows.size() - systemHeaders, "file"), "</li>"});
  if (systemHeaders > 0) html.add({"<li>", counted(systemHeaders, "system header"), "</li>"});
  html.add({"<li>", counted(index.edges, "include"), "</li><li>",
            index.cycles.otherIncludes > 0 ? "more than " : "",
            index.cycles.listed.empty() ? "no cycles" : counted(index.cycles.listed.size(), "cycle"),
            "</li>"});
  if (!index.warnings.empty())
    html.add({"<li><a href=\"#warnings\">", counted(index.warnings.size(), "warning"), "</a></li>"});
  html.add({"</ul>\n"});

  html.addCycles(index.cycles);
  if (!index.foldersSvg.empty()) {
    html.add({"<section id=\"folders\"><h2>Folders</h2>\n"});
    html.addFigure(index.foldersSvg,
                   "Without the includes that longer paths imply. Choose a folder to list its files.");
    html.add({"</section>\n"});
  }
  addFileTable(html, index.rows);
  addWarnings(html, index.warnings);
  return std::move(html).finish();
}

std::string fileListScript(const Site& site, const IndexPage& index) {
  std::string script = "window.sugiFiles = [\n";
  for (const IndexPage::Row& row : index.rows) {
    script.append("[")
        .append(asScriptString(shownName(row.file.path, row.file.system)))
        .append(",\"")
        .append(urlEncoded(site.pages.of(row.file.path, row.file.system)))
        .append("\"],\n");
  }
  return script + "];\n";
}

}  // namespace sugi::includes
