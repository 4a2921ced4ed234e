// Scans a tree in memory and spells the result, so that a test is one comparison.
#pragma once

#include <string>

#include "support/memory_files.hpp"

namespace sugi::testing {

using Tree = MemoryFiles::Tree;

// "a.c>b.h b.h><vector>"
inline std::string spell(const IncludeGraph& graph) {
  std::string text;
  for (const IncludeGraph::Edge& edge : graph.edges) {
    const IncludeGraph::Node& to = graph.nodes[edge.to];
    text.append(text.empty() ? "" : " ").append(graph.nodes[edge.from].path).append(to.system ? "><" : ">");
    text.append(to.path).append(to.system ? ">" : "");
  }
  return text;
}

struct Scan {
  explicit Scan(const Tree& tree, IncludeOptions options = {})
      : files(tree), project(files, (options.root = "/p", options)) {}

  std::string includes(const std::string& path) { return spell(project.includes({path})); }

  IncludeGraph whole() {
    for (const std::string& path : project.sourcesIn(".")) project.scan(path);
    return project.whole();
  }

  // One line for each: "file:line: message".
  std::string messages() const {
    std::string text;
    for (const Diagnostic& each : project.diagnostics()) {
      text += each.file + ':' + std::to_string(each.line) + ": " + each.message + '\n';
    }
    return text;
  }

  MemoryFiles files;
  IncludeProject project;
};

}  // namespace sugi::testing
