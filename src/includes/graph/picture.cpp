// An include graph as nodes, edges and attributes. What most objects share is a default, so that -N and -E
// can override it.
#include <map>
#include <set>

#include "base/utf8.hpp"
#include "includes/graph/names.hpp"
#include "includes/paths.hpp"
#include "sugi/includes.hpp"

namespace sugi {
namespace {

using includes::folderOf;
using FileNode = IncludeGraph::Node;

std::string asPlainText(std::string_view path) {
  std::string text;
  for (const char c : utf8::repaired(path)) {
    text += c;
    if (c == '\\') text += c;
    if (c == '&') text += "amp;";
  }
  return text;
}

std::string nodeNameOf(const FileNode& node) {
  const std::string path = utf8::repaired(node.path);
  if (node.system) return '<' + path + '>';
  return node.folder && node.outside ? path + '/' : path;  // the root may have a folder of that name
}

std::string parentOf(std::string_view folder) {
  return includes::asPath(folder).has_relative_path() ? folderOf(folder) : "";
}

// Clusters for the folders that hold a node, or in which the way to nodes forks.
class FolderClusters {
 public:
  FolderClusters(const IncludeGraph& files, Graph& graph) {
    std::set<std::string> wanted;
    std::set<std::string> passed;
    for (const FileNode& node : files.nodes) {
      std::string folder = node.system ? "" : folderOf(node.path);
      wanted.insert(folder);
      while (!folder.empty() && passed.insert(folder).second) folder = parentOf(folder);
      wanted.insert(folder);
    }
    for (const std::string& folder : wanted) {
      if (folder.empty()) continue;
      std::string outer = parentOf(folder);
      while (!wanted.contains(outer) && !outer.empty()) outer = parentOf(outer);
      const Attributes look = {{"label", asPlainText(includes::relativeTo(folder, outer))},
                               {"fontname", "Helvetica"},
                               {"fontsize", "10"},
                               {"labeljust", "l"},
                               {"style", "filled,rounded"},
                               {"color", "#b8bcd4"},
                               {"fillcolor", "#8890c018"}};
      clusters_[folder] = graph.subgraph("cluster_" + utf8::repaired(folder), look, of(outer));
    }
  }

  Subgraph of(const std::string& folder) const {
    const auto found = clusters_.find(folder);
    return found == clusters_.end() ? Subgraph::Root : found->second;
  }

 private:
  std::map<std::string, Subgraph> clusters_;
};

// Two files that are both included as "config.h" are told apart by their paths.
std::vector<std::string> labelsOf(const IncludeGraph& files, bool grouped) {
  std::map<std::string_view, int> uses;
  for (const FileNode& node : files.nodes) ++uses[node.label];
  std::vector<std::string> labels;
  for (const FileNode& node : files.nodes) {
    const std::string_view distinct = uses[node.label] > 1 ? node.path : node.label;
    labels.push_back(grouped && !node.system ? includes::nameOf(node.path) : std::string(distinct));
  }
  return labels;
}

Attributes lookOf(const FileNode& node, std::string_view label, bool cyclic, const IncludeStyle& style) {
  Attributes look = {{"label", includes::wrappedLabel(label)}, {"tooltip", asPlainText(node.path)}};
  if (node.folder) look.push_back({"shape", "folder"});
  if (node.cut || node.system) look.push_back({"color", node.cut ? "red" : "grey75"});
  if (node.start || cyclic) look.push_back({"fillcolor", node.start ? "grey75" : "moccasin"});
  if (style.link && !node.start && !node.system) {
    if (std::string url = style.link(node.path); !url.empty()) look.push_back({"URL", std::move(url)});
  }
  return look;
}

Attributes lookOf(const IncludeGraph::Edge& edge) {
  using When = IncludeGraph::When;
  Attributes look;
  if (edge.cyclic) look = {{"color", "darkorange2"}, {"penwidth", "2"}};
  if (edge.when != When::Always)
    look.push_back({"style", edge.when == When::Undecided ? "dashed" : "dotted"});
  if (!edge.repeats.empty()) {
    look.insert(look.end(), {{"label", " ×" + std::to_string(edge.repeats.size() + 1)},
                             {"fontname", "Helvetica"},
                             {"fontsize", "10"}});
  }
  if (const std::string remarks = includes::remarksOn(edge); !remarks.empty())
    look.push_back({"tooltip", asPlainText(remarks)});
  return look;
}

}  // namespace

Graph picture(const IncludeGraph& graph, const IncludeStyle& style) {
  const bool hasStart = !graph.nodes.empty() && graph.nodes.front().start;
  Graph result({.name = hasStart ? utf8::repaired(graph.nodes.front().path) : "includes"});
  result.nodeDefaults({{"fontname", "Helvetica"},
                       {"fontsize", "10"},
                       {"shape", "record"},
                       {"height", "0.2"},
                       {"width", "0.4"},
                       {"color", "black"},
                       {"fillcolor", "white"},
                       {"style", "filled"}});
  result.edgeDefaults({{"color", "midnightblue"}});
  // The start stays on top, and arrows still point at what is included.
  if (graph.upward) result.edgeDefaults({{"dir", "back"}});

  std::vector<char> cyclic(graph.nodes.size());
  for (const IncludeGraph::Edge& edge : graph.edges) cyclic[edge.to] = cyclic[edge.to] || edge.cyclic;
  const FolderClusters clusters(style.group ? graph : IncludeGraph(), result);
  const std::vector<std::string> labels = labelsOf(graph, style.group);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    const FileNode& node = graph.nodes[i];
    names.push_back(nodeNameOf(node));
    result.node(names.back(), lookOf(node, labels[i], cyclic[i], style),
                node.system ? Subgraph::Root : clusters.of(folderOf(node.path)));
  }

  for (const IncludeGraph::Edge& edge : graph.edges) {
    result.edge(names[graph.upward ? edge.to : edge.from], names[graph.upward ? edge.from : edge.to],
                lookOf(edge));
  }
  return result;
}

}  // namespace sugi
