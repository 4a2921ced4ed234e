// The HTML of the site of include graphs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "includes/graph/cycles.hpp"
#include "includes/site/page_names.hpp"
#include "sugi/includes.hpp"

namespace sugi::includes {

// What all pages share.
struct Site {
  std::string_view title;
  PageNames pages;
  // Stands for the contents of the scripts and the styles, so that a browser never takes old ones from its
  // cache.
  std::string version{};
};

// An include that every scan skipped, and the file at its far end.
struct InactiveInclude {
  const IncludeGraph::Edge* edge = nullptr;
  const IncludeGraph::Node* other = nullptr;
};

// One of a page's two graphs. Its first node is the page's own file.
struct PageGraph {
  IncludeGraph whole;
  std::size_t drawn = 0;  // nodes in the drawing
  std::string svg{};
  std::vector<InactiveInclude> inactive{};
};

// Of other files.
struct Counts {
  std::size_t direct = 0;
  std::size_t all = 0;
};

Counts countsOf(const IncludeGraph& ofPage);

struct CycleList {
  std::vector<const IncludeCycle*> listed;
  std::size_t otherIncludes = 0;  // on cycles that are not listed
};

struct FilePage {
  PageGraph includes;
  PageGraph includedBy;
  CycleList cycles;
  std::string sourceUrl;
};

struct IndexPage {
  struct Row {
    IncludeGraph::Node file;
    Counts includes{};
    Counts includedBy{};
  };

  std::vector<Row> rows;
  std::size_t edges = 0;
  std::string foldersSvg;
  CycleList cycles;
  Diagnostics warnings;
};

// Each returns a document without its first line, which SiteFolder writes.
std::string fileHtml(const Site& site, const FilePage& page);
std::string indexHtml(const Site& site, const IndexPage& index);
std::string fileListScript(const Site& site, const IndexPage& index);

}  // namespace sugi::includes
