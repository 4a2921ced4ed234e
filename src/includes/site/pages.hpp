// The HTML of the site of include graphs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sugi/includes.hpp"

namespace sugi::includes {

using IncludeCycle = std::vector<IncludeGraph::Edge>;

// One of a page's two graphs.
struct PageGraph {
  IncludeGraph whole;
  std::size_t drawn = 0;  ///< Nodes in the drawing.
  std::string svg;
};

struct FilePage {
  std::string_view path;
  PageGraph includes;
  PageGraph includedBy;
  std::vector<const IncludeCycle*> cycles;
  std::string sourceUrl;
};

struct IndexPage {
  struct Row {
    std::string_view path;
    std::size_t includes = 0;
    std::size_t includedBy = 0;
  };

  std::vector<Row> rows;
  std::size_t edges = 0;
  std::string foldersSvg;
  std::vector<IncludeCycle> cycles;
  Diagnostics warnings;
};

// Where a file's page lies in the site: "files/src/a.h.html".
std::string pageOf(std::string_view path);

// The way from a page back to the top of the site: "../../".
std::string wayUpFrom(std::string_view page);

// Each returns a document without its first line, which SiteFolder writes.
std::string fileHtml(std::string_view project, const FilePage& page);
std::string indexHtml(std::string_view project, const IndexPage& index);
std::string fileListScript(const IndexPage& index);

}  // namespace sugi::includes
