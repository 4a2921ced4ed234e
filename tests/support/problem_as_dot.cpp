#include <cstdio>

#include "layout/support/buckets.hpp"
#include "random_problem.hpp"

namespace sugi::testing {
namespace {

using namespace layout;

std::string number(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.7g", value);
  return text.data();
}

std::string inches(double points) { return number(points / 72); }

template <typename Enum>
std::string wordFor(Enum value, std::initializer_list<const char*> words) {
  return words.begin()[static_cast<int>(value)];
}

// Collects "name=value" pairs.
class Attributes {
 public:
  void add(bool wanted, const std::string& name, const std::string& value) {
    if (wanted) text_ += (text_.empty() ? "" : ", ") + name + "=" + value;
  }

  void addLabel(const std::string& name, Size size) {
    add(!isEmpty(size), name,
        "<<table bgcolor=\"gold\" border=\"0\" fixedsize=\"true\" width=\"" + number(size.width) +
            "\" height=\"" + number(size.height) + "\"><tr><td></td></tr></table>>");
  }

  [[nodiscard]] std::string after(const std::string& subject) const {
    return text_.empty() && subject == "graph" ? ""
                                               : subject + (text_.empty() ? "" : " [" + text_ + "]") + ";\n";
  }

 private:
  std::string text_;
};

void addLanes(Attributes& list, Lanes lanes) {
  list.add(lanes != Lanes::None, "lanes", wordFor(lanes, {"", "true", "across"}));
}

void addDock(Attributes& list, Compass dock) {
  list.add(dock != Compass::Any, "dock",
           wordFor(dock, {"", "n", "ne", "e", "se", "s", "sw", "w", "nw", "none"}));
}

std::string graphLine(const Problem& problem) {
  const Settings& settings = problem.settings;
  const Settings plain;
  const Packing& packing = settings.packing;
  Attributes list;
  list.add(settings.direction != plain.direction, "rankdir",
           wordFor(settings.direction, {"TB", "BT", "LR", "RL"}));
  list.add(settings.routing != plain.routing, "splines",
           wordFor(settings.routing, {"spline", "polyline", "line", "curved", "ortho", "none"}));
  list.add(settings.nodeSeparation != plain.nodeSeparation, "nodesep", inches(settings.nodeSeparation));
  list.add(settings.rankSeparation != plain.rankSeparation || settings.equalRanks, "ranksep",
           '"' + inches(settings.rankSeparation) + (settings.equalRanks ? " equally\"" : "\""));
  list.add(settings.concentrate, "concentrate", "true");
  list.add(!problem.clusters.empty(), "compound", "true, clusterdir=true");
  addLanes(list, settings.lanes);
  list.add(packing.enabled, "pack", number(packing.margin));
  list.add(
      packing.enabled && packing.grid, "packmode",
      (packing.columnMajor ? "array_c" : "array_") + (packing.gridSize > 0 ? number(packing.gridSize) : ""));
  list.add(settings.maxWidth > 0, "maxwidth", number(settings.maxWidth));
  list.add(settings.aspect > 0, "ratio", number(settings.aspect));
  return list.after("graph");
}

// A table of equal cells, one of which is the port.
std::string tableAround(const Box& port, Size size) {
  const bool inRow = width(port) < size.width;
  std::string table = R"(<<table border="0" cellborder="1" cellspacing="0" cellpadding="0"><tr>)";
  for (int i = 0; i < std::lround(inRow ? size.width / width(port) : size.height / height(port)); ++i) {
    table += i > 0 && !inRow ? "</tr><tr>" : "";
    table += "<td port=\"p" + number(i) + "\" width=\"" + number(width(port)) + "\" height=\"" +
             number(height(port)) + "\"></td>";
  }
  return table + "</tr></table>>";
}

std::string nodeLine(const Problem& problem, int n) {
  const Node& node = problem.nodes[n];
  if (node.standIn) return "";
  std::optional<Box> port;
  for (const Edge& edge : problem.edges) {
    for (const End* end : {&edge.tail, &edge.head}) {
      if (end->node == n && end->port) port = end->port;
    }
  }
  Attributes list;
  if (port) {
    list.add(true, "shape", "plain, fixedsize=false");
    list.add(true, "label", tableAround(*port, node.size));
  } else {
    list.add(node.outline != Outline::Box, "shape", wordFor(node.outline, {"box", "ellipse", "diamond"}));
    list.add(node.size.width != 54, "width", inches(node.size.width));
    list.add(node.size.height != 36, "height", inches(node.size.height));
  }
  list.add(node.group != kNone, "group", "g" + number(node.group));
  list.add(node.ordering != EdgeOrder::Free, "ordering", wordFor(node.ordering, {"", "out", "in"}));
  list.addLabel("xlabel", node.outerLabel);
  addDock(list, node.dock);
  return list.after("n" + number(n));
}

std::string endName(const Problem& problem, const End& end) {
  if (problem.nodes[end.node].standIn) return "cluster_" + number(problem.nodes[end.node].cluster);
  std::string name = "n" + number(end.node);
  if (end.port) {
    const Size size = problem.nodes[end.node].size;
    name += ":p" + number((end.port->left + size.width / 2) / width(*end.port) +
                          (end.port->top + size.height / 2) / height(*end.port));
  }
  return name + wordFor(end.compass, {"", ":n", ":ne", ":e", ":se", ":s", ":sw", ":w", ":nw", ":c"});
}

void addEnd(Attributes& list, const End& end, const std::string& which) {
  list.add(!end.clip, which + "clip", "false");
  list.add(end.cluster != kNone, "l" + which, "cluster_" + number(end.cluster));
  list.add(end.shared != kNone, "same" + which, "s" + number(end.shared));
  list.addLabel(which + "label", end.label);
}

std::string edgeLine(const Problem& problem, const Edge& edge) {
  Attributes list;
  list.add(edge.tail.arrow > 0 || edge.head.arrow == 0, "dir",
           edge.tail.arrow == 0  ? "none"
           : edge.head.arrow > 0 ? "both"
                                 : "back");
  list.add(edge.weight != 1, "weight", number(edge.weight));
  list.add(edge.minLength != 1, "minlen", number(edge.minLength));
  list.add(!edge.constraint, "constraint", "false");
  list.add(!edge.visible, "style", "invis");
  list.add(edge.labelAngle.has_value(), "labelangle", number(edge.labelAngle.value_or(0)));
  list.add(edge.labelDistance.has_value(), "labeldistance", number(edge.labelDistance.value_or(0)));
  list.addLabel("label", edge.label);
  list.addLabel("xlabel", edge.outerLabel);
  addEnd(list, edge.tail, "tail");
  addEnd(list, edge.head, "head");
  return list.after(endName(problem, edge.tail) + " -> " + endName(problem, edge.head));
}

// The members, rank groups and subclusters of a cluster, or of the whole graph.
std::string contentsOf(const Problem& problem, int parent) {
  std::string text;
  for (int n = 0; parent != kNone && n < sizeOf(problem.nodes); ++n) {
    if (problem.nodes[n].cluster == parent && !problem.nodes[n].standIn) text += "n" + number(n) + "; ";
  }
  for (int c = 0; c < sizeOf(problem.clusters); ++c) {
    const Cluster& cluster = problem.clusters[c];
    if (cluster.parent != parent) continue;
    Attributes list;
    list.add(true, "margin", number(cluster.margin));
    list.add(isEmpty(cluster.title), "label", "\"\"");
    list.addLabel("label", cluster.title);
    list.add(!isEmpty(cluster.title), "labelloc", cluster.titleSide == kNorth ? "t" : "b");
    list.add(!isEmpty(cluster.title), "labeljust", wordFor(cluster.titleAlign, {"l", "c", "r"}));
    addLanes(list, cluster.lanes);
    addDock(list, cluster.dock);
    if (cluster.direction) list.add(true, "rankdir", wordFor(*cluster.direction, {"TB", "BT", "LR", "RL"}));
    list.add(!isEmpty(cluster.least), "width",
             inches(cluster.least.width) + ", height=" + inches(cluster.least.height));
    text += "subgraph cluster_" + number(c) + " { " + list.after("graph") + contentsOf(problem, c) + "}\n";
  }
  for (const RankGroup& group : problem.rankGroups) {
    if (group.cluster != parent) continue;
    text += "{ rank=" + wordFor(group.kind, {"same", "min", "max", "source", "sink"});
    for (const int node : group.nodes) text += "; n" + number(node);
    text += " }\n";
  }
  return text;
}

}  // namespace

std::string toDot(const Problem& problem) {
  std::string text = "digraph {\n" + graphLine(problem) + "node [shape=box, fixedsize=true];\n";
  for (int n = 0; n < sizeOf(problem.nodes); ++n) text += nodeLine(problem, n);
  text += contentsOf(problem, kNone);
  for (const Edge& edge : problem.edges) text += edgeLine(problem, edge);
  return text + "}\n";
}

}  // namespace sugi::testing
