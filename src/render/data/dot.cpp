// DOT in dot's layout of lines. Unlike dot's, it declares nodes and edges in their first order, which breaks
// ties in layout, so that what it writes is drawn as the original is.
#include "render/data/annotation.hpp"
#include "render/data/quoting.hpp"

namespace sugi::render::data {
namespace {

using scene::Attribute;
using scene::Attributes;
using scene::SourceGraph;

// What must be stated to get `wanted` where `inForce` holds. An empty value takes a default back.
Attributes changesFrom(const Attributes& inForce, const Attributes& wanted) {
  Attributes changes;
  for (const Attribute& attribute : wanted) {
    const Attribute* known = find(inForce, attribute.name);
    if (known == nullptr || known->value != attribute.value || known->html != attribute.html)
      changes.push_back(attribute);
  }
  for (const Attribute& attribute : inForce) {
    if (!attribute.value.empty() && find(wanted, attribute.name) == nullptr)
      set(changes, {attribute.name, ""});
  }
  return changes;
}

bool isCompassPoint(std::string_view text) {
  constexpr std::string_view kPoints[] = {"n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_"};
  return std::find(std::begin(kPoints), std::end(kPoints), text) != std::end(kPoints);
}

class DotWriter {
 public:
  DotWriter(const scene::Scene& scene, Detail detail, bool yDown, Buffer& out)
      : scene_(scene),
        annotation_(scene, detail, Syntax::Xdot, yDown),
        source_(annotation_.source()),
        out_(out),
        annotated_(detail != Detail::Source),
        lastStatedIn_(source_.nodes.size(), kNone),
        waitsFor_(source_.edges.size()) {}

  void write() {
    for (const SourceGraph& graph : source_.graphs) {
      for (const int edge : graph.edges) ++waitsFor_[edge];
    }
    out_ << (source_.strict ? "strict " : "") << (scene_.directed ? "digraph " : "graph ");
    open(0);
    while (!path_.empty()) {
      const std::vector<int>& children = current().children;
      if (path_.back().nextChild == children.size()) {
        close();
      } else {
        enter(children[path_.back().nextChild++]);
      }
    }
  }

 private:
  struct OpenGraph {
    int graph;
    int serial;  // graphs are numbered as they open, so those within this one have higher numbers
    std::size_t nextChild = 0;
  };

  [[nodiscard]] const SourceGraph& current() const { return source_.graphs[path_.back().graph]; }

  // Bounded, or deep nesting would cost its square.
  Buffer& indent(std::size_t extra = 0) {
    constexpr std::string_view kTabs = "\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t";
    return out_ << kTabs.substr(0, path_.size() + extra);
  }

  void writeList(const Attributes& list) {
    for (const Attribute& attribute : list) {
      if (&attribute == list.data()) {
        out_ << '[';
      } else {
        out_ << ",\n";
        indent(1);
      }
      out_ << DotId{attribute.name} << '=' << DotId{attribute.value, attribute.html};
    }
  }

  void writeDefaults(std::string_view keyword, const Attributes& list) {
    if (list.empty()) return;
    indent() << keyword;
    writeList(list);
    if (list.size() > 1) {
      out_ << '\n';
      indent();
    }
    out_ << "];\n";
  }

  void endStatement(const Attributes& list) {
    if (!list.empty()) out_ << '\t';
    writeList(list);
    out_ << (list.empty() ? ";\n" : "];\n");
  }

  Attributes listOfNode(int node) {
    Attributes list = changesFrom(current().nodeDefaults, source_.nodes[node]);
    annotation_.addToNode(node, list);
    return list;
  }

  void declareNodesThrough(int last) {
    for (; nextNode_ <= last; ++nextNode_) {
      indent() << DotId{scene_.nodes[nextNode_].name};
      endStatement(listOfNode(nextNode_));
      lastStatedIn_[nextNode_] = path_.back().serial;
    }
  }

  // The edge itself declares an end that is next in turn and has no attributes.
  void declareNodesBefore(const scene::Edge& edge) {
    const int last = std::max(edge.tail, edge.head);
    int stated = last;
    for (const int end : {edge.head, edge.tail}) {
      if (!annotated_ && end == stated && end >= nextNode_ && listOfNode(end).empty()) --stated;
    }
    declareNodesThrough(stated);
    nextNode_ = std::max(nextNode_, last + 1);
  }

  // Moves the port from the list to the node's name.
  void writeEnd(int node, std::string_view portAttribute, Attributes& list) {
    out_ << DotId{scene_.nodes[node].name};
    lastStatedIn_[node] = std::max(lastStatedIn_[node], path_.back().serial);
    const Attribute* port = find(list, portAttribute);
    if (port == nullptr || port->value.empty()) return;
    std::string_view text = port->value;
    list.erase(list.begin() + (port - list.data()));
    if (const std::size_t colon = text.rfind(':');
        colon != std::string_view::npos && colon > 0 && isCompassPoint(text.substr(colon + 1))) {
      out_ << ':' << DotId{text.substr(0, colon)};
      text.remove_prefix(colon + 1);
    }
    out_ << ':' << DotId{text};
  }

  // Whether the edge is in this graph, and in no subgraph that is still to come.
  [[nodiscard]] bool belongsHere(int edge) const {
    return holds(current().edges, edge) && waitsFor_[edge] == 0;
  }

  // Whether a subgraph's edges would be next in turn, once those that belong here are declared.
  [[nodiscard]] bool getsEdges(const SourceGraph& graph) const {
    if (graph.edges.empty()) return false;
    int edge = nextEdge_;
    while (belongsHere(edge)) ++edge;
    return holds(graph.edges, edge);
  }

  void declareEdges() {
    for (; belongsHere(nextEdge_); ++nextEdge_) {
      const scene::Edge& edge = scene_.edges[nextEdge_];
      declareNodesBefore(edge);
      Attributes list = changesFrom(current().edgeDefaults, source_.edges[nextEdge_]);
      annotation_.addToEdge(nextEdge_, list);
      indent();
      writeEnd(edge.tail, "tailport", list);
      out_ << (scene_.directed ? " -> " : " -- ");
      writeEnd(edge.head, "headport", list);
      endStatement(list);
    }
  }

  // The nodes that are new within a subgraph must follow each other, so all before them are declared first.
  void enter(int index) {
    const SourceGraph& graph = source_.graphs[index];
    if (getsEdges(graph)) declareEdges();
    if (!graph.nodes.empty()) {
      std::size_t run = graph.nodes.size() - 1;
      while (run > 0 && graph.nodes[run - 1] + 1 == graph.nodes[run]) --run;
      declareNodesThrough(graph.nodes[run] - 1);
    }
    indent() << (graph.name.empty() ? "" : "subgraph ");
    open(index);
  }

  void open(int index) {
    const SourceGraph none;
    const SourceGraph& graph = source_.graphs[index];
    const SourceGraph& outer = path_.empty() ? none : current();
    if (!graph.name.empty()) out_ << DotId{graph.name} << ' ';
    out_ << "{\n";
    path_.push_back({index, nextSerial_++});
    for (const int edge : graph.edges) --waitsFor_[edge];
    Attributes list = changesFrom(outer.attributes, graph.attributes);
    annotation_.addToGraph(index, list);
    writeDefaults("graph ", list);
    writeDefaults("node ", changesFrom(outer.nodeDefaults, graph.nodeDefaults));
    writeDefaults("edge ", changesFrom(outer.edgeDefaults, graph.edgeDefaults));
  }

  void close() {
    const std::vector<int>& members = current().nodes;
    declareEdges();
    if (!members.empty()) declareNodesThrough(members.back());
    for (const int node : members) {
      if (lastStatedIn_[node] >= path_.back().serial) continue;
      indent() << DotId{scene_.nodes[node].name} << ";\n";
      lastStatedIn_[node] = path_.back().serial;
    }
    path_.pop_back();
    indent() << "}\n";
  }

  const scene::Scene& scene_;
  Annotation annotation_;
  const scene::Source& source_;
  Buffer& out_;
  bool annotated_;
  std::vector<OpenGraph> path_;
  std::vector<int> lastStatedIn_;  // for each node, the highest serial of a graph in which it was named
  std::vector<int> waitsFor_;      // for each edge, the graphs that hold it and have not been opened
  int nextNode_ = 0;
  int nextEdge_ = 0;
  int nextSerial_ = 0;
};

}  // namespace
}  // namespace sugi::render::data

namespace sugi::render {

void writeDot(const scene::Scene& scene, Detail detail, bool yDown, Buffer& out) {
  data::DotWriter(scene, detail, yDown, out).write();
}

}  // namespace sugi::render
