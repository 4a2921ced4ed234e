#include "includes/site/pages.hpp"

#include <algorithm>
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

class Document {
 public:
  Document(std::string_view project, std::string_view title, std::string wayUp) : wayUp_(std::move(wayUp)) {
    add({R"(<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>)",
         asHtml(title), " · ", asHtml(project), R"(</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href=")",
         wayUp_, "site.css\">\n<script defer src=\"", wayUp_, "site.js\"></script>\n</head>\n"});
    add({"<body data-root=\"", wayUp_, "\">\n<header><div class=\"bar\"><a href=\"", wayUp_, "index.html\">",
         asHtml(project), "</a>\n"});
    add({R"html(<div class="search" role="search" hidden><input type="search" aria-label="Search files" )html"
         R"html(placeholder="Search files (press /)" autocomplete="off" spellcheck="false"></div>)html"
         "\n</div></header>\n<main>\n"});
  }

  void add(std::initializer_list<std::string_view> pieces) {
    for (const std::string_view piece : pieces) text_ += piece;
  }

  // The folder is fainter than the name.
  std::string linkTo(std::string_view path) const {
    const std::size_t name = path.rfind('/') + 1;
    const std::string folder = name > 0 ? "<span>" + asHtml(path.substr(0, name)) + "</span>" : "";
    return "<a href=\"" + wayUp_ + urlEncoded(pageOf(path)) + "\">" + folder + asHtml(path.substr(name)) +
           "</a>";
  }

  // Each folder leads to the index of its files.
  void addPathHeading(std::string_view path) {
    add({"<h1>"});
    std::size_t start = 0;
    for (std::size_t slash = path.find('/', 1); slash != std::string_view::npos;
         slash = path.find('/', start)) {
      add({"<a href=\"", wayUp_, "index.html?q=/", urlEncoded(path.substr(0, slash + 1)), "\">",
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

  void addCycles(const std::vector<const IncludeCycle*>& cycles) {
    if (cycles.empty()) return;
    add({R"(<section class="alert" id="cycles"><h2>)", counted(cycles.size(), "include cycle"),
         "</h2>\n<ul>\n"});
    for (const IncludeCycle* cycle : cycles) {
      add({"<li><code>"});
      for (const IncludeGraph::Edge& edge : *cycle)
        add({linkTo(edge.file), ":", std::to_string(edge.line), " → "});
      add({linkTo(cycle->front().file), "</code></li>\n"});
    }
    add({"</ul></section>\n"});
  }

  std::string finish() && {
    add({"</main>\n<footer>Drawn by <code>sugi includes</code>. Arrows point at what is included. ",
         "A grey border marks a header from outside the project.</footer>\n</body>\n</html>\n"});
    return std::move(text_);
  }

 private:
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

void addDirectList(Document& html, const IncludeGraph& graph, const std::vector<IncludeGraph::Edge>& direct) {
  if (direct.empty()) return;
  html.add({direct.size() <= kLongestOpenList ? "<details open>" : "<details>", "<summary>",
            counted(direct.size(), graph.upward ? "direct includer" : "direct include"),
            "</summary>\n<ul class=\"direct\">\n"});
  for (const IncludeGraph::Edge& edge : direct) {
    const IncludeGraph::Node& other = graph.nodes[graph.upward ? edge.from : edge.to];
    html.add({"<li><code>", other.system ? asHtml(other.path) : html.linkTo(other.path), "</code> <small>",
              edge.line > 0 ? "line&nbsp;" + std::to_string(edge.line) : "by a flag", "</small></li>\n"});
  }
  html.add({"</ul></details>\n"});
}

void addGraphSection(Document& html, const PageGraph& graph) {
  const bool upward = graph.whole.upward;
  const std::size_t total = graph.whole.nodes.size() - 1;
  const std::vector<IncludeGraph::Edge> direct = directEdges(graph.whole);
  const std::string summary =
      total == 0 ? "nothing" : counted(total, "file") + ", " + std::to_string(direct.size()) + " directly";
  html.add({"<section id=\"", upward ? "included-by" : "includes", "\"><h2>",
            upward ? "Included by" : "Includes", " <small>", summary, "</small></h2>\n"});
  html.addFigure(graph.svg, graph.drawn > total
                                ? ""
                                : "The nearest " + std::to_string(graph.drawn - 1) + " of " +
                                      counted(total, "file") + ". The graph goes on behind a red border.");
  addDirectList(html, graph.whole, direct);
  html.add({"</section>\n"});
}

void addFileTable(Document& html, const std::vector<IndexPage::Row>& rows) {
  std::size_t largest = 1;
  for (const IndexPage::Row& row : rows) largest = std::max({largest, row.includes, row.includedBy});
  const auto cell = [&](std::size_t count) {
    return "<td style=\"--share:" + std::to_string(count * 100 / largest) + "\">" + std::to_string(count) +
           "</td>";
  };
  html.add(
      {R"(<section id="files"><h2>Files <small id="count" role="status"></small></h2>)"
       "\n<table>\n<thead><tr><th>File</th><th>Includes</th><th>Included by</th></tr></thead>\n<tbody>\n"});
  for (const IndexPage::Row& row : rows) {
    html.add(
        {"<tr><td>", html.linkTo(row.path), "</td>", cell(row.includes), cell(row.includedBy), "</tr>\n"});
  }
  html.add(
      {"</tbody>\n</table>\n<small>Both counts take in what is included through other "
       "files.</small></section>\n"});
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

std::string pageOf(std::string_view path) {
  const bool isOnDrive = path.size() > 2 && path.substr(1, 2) == ":/";
  if (isOnDrive) return (std::string("outside/") + path[0]).append(path.substr(2)).append(".html");
  return std::string(path.starts_with('/') ? "outside" : "files/").append(path).append(".html");
}

std::string wayUpFrom(std::string_view page) {
  std::string way;
  for (const char c : page) way += c == '/' ? "../" : "";
  return way;
}

std::string fileHtml(std::string_view project, const FilePage& page) {
  Document html(project, page.path.substr(page.path.rfind('/') + 1), wayUpFrom(pageOf(page.path)));
  html.addPathHeading(page.path);
  html.add({R"(<ul class="facts"><li><a href="#includes">Includes )",
            counted(page.includes.whole.nodes.size() - 1, "file"),
            R"(</a></li><li><a href="#included-by">Included by )",
            counted(page.includedBy.whole.nodes.size() - 1, "file"), "</a></li>"});
  if (!page.sourceUrl.empty())
    html.add({"<li><a href=\"", asHtml(page.sourceUrl), "\">View the source</a></li>"});
  html.add({"</ul>\n"});
  html.addCycles(page.cycles);
  addGraphSection(html, page.includes);
  addGraphSection(html, page.includedBy);
  return std::move(html).finish();
}

std::string indexHtml(std::string_view project, const IndexPage& index) {
  Document html(project, "Include graphs", "");
  html.add({"<h1>Include graphs of ", asHtml(project), "</h1>\n<ul class=\"facts\"><li>",
            counted(index.rows.size(), "file"), "</li><li>", counted(index.edges, "include"), "</li><li>",
            index.cycles.empty() ? "no cycles" : counted(index.cycles.size(), "cycle"), "</li>"});
  if (!index.warnings.empty())
    html.add({"<li><a href=\"#warnings\">", counted(index.warnings.size(), "warning"), "</a></li>"});
  html.add({"</ul>\n"});

  std::vector<const IncludeCycle*> cycles;
  cycles.reserve(index.cycles.size());
  for (const IncludeCycle& cycle : index.cycles) cycles.push_back(&cycle);
  html.addCycles(cycles);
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

std::string fileListScript(const IndexPage& index) {
  std::string script = "window.sugiFiles = [\n";
  for (const IndexPage::Row& row : index.rows) {
    script.append("[")
        .append(asScriptString(row.path))
        .append(",\"")
        .append(urlEncoded(pageOf(row.path)))
        .append("\"],\n");
  }
  return script + "];\n";
}

}  // namespace sugi::includes
