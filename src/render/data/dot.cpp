// DOT in dot's layout of lines. Unlike dot's, it declares nodes and edges in their first order, which breaks
// ties in layout, so that what it writes is drawn as the original is.
#include "render/data/annotation.hpp"
#include "render/data/members.hpp"
#include "render/data/quoting.hpp"
#include "render/data/size_check.hpp"

namespace sugi::render::data {
namespace {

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
  DotWriter(const DataInput& input, Detail detail, const Context& context, Buffer& out)
      : graph_(input.graph),
        attributes_(input, detail, context.cancellation),
        annotation_(input, detail, Syntax::Xdot, context),
        members_(membersOf(graph_, context.cancellation)),
        cancellation_(context.cancellation),
        out_(out),
        annotated_(detail != Detail::Stated),
        lastStatedIn_(graph_.nodes.size(), kNone),
        waitsFor_(graph_.edges.size()) {}

  void write() {
    for (const Members& members : members_) {
      for (const int edge : members.edges) ++waitsFor_[edge];
    }
    out_ << (graph_.strict ? "strict " : "") << (graph_.directed ? "digraph " : "graph ");
    open(0);
    while (!path_.empty()) {
      const std::vector<int>& children = graph_.subgraphs[path_.back().graph].children;
      if (path_.back().nextChild == children.size()) {
        close();
      } else {
        enter(children[path_.back().nextChild++]);
      }
    }
  }

 private:
  struct OpenGraph {
    int graph = 0;
    int serial = 0;  // graphs are numbered as they open, so those within this one have higher numbers
    std::size_t nextChild = 0;
    Attributes attributes;
    Attributes nodeDefaults;  // in force at its end, inherited ones too
    Attributes edgeDefaults;
  };

  [[nodiscard]] const Members& current() const { return members_[path_.back().graph]; }

  [[nodiscard]] bool owns(int graph, model::Attr key) const {
    return graph_.find(graph_.subgraphs[graph].settings.own, key) != nullptr;
  }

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
    Attributes list = changesFrom(path_.back().nodeDefaults, attributes_.ofNode(node));
    annotation_.addToNode(node, list);
    return list;
  }

  void declareNodesThrough(int last) {
    for (; nextNode_ <= last; ++nextNode_) {
      indent() << DotId{graph_.nodes[nextNode_].name};
      endStatement(listOfNode(nextNode_));
      lastStatedIn_[nextNode_] = path_.back().serial;
    }
  }

  // The edge itself declares an end that is next in turn and has no attributes.
  void declareNodesBefore(const model::Edge& edge) {
    const auto real = [&](int node) { return node < graph_.nodeCount() ? node : kNone; };
    const int last = std::max(real(edge.tail), real(edge.head));
    int stated = last;
    for (const int end : {edge.head, edge.tail}) {
      if (!annotated_ && end == stated && end >= nextNode_ && listOfNode(end).empty()) --stated;
    }
    declareNodesThrough(stated);
    nextNode_ = std::max(nextNode_, last + 1);
  }

  // Moves the port from the list to the node's name.
  void writeEnd(int node, std::string_view portAttribute, Attributes& list) {
    out_ << DotId{graph_.nodes[node].name};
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
  [[nodiscard]] bool getsEdges(const Members& graph) const {
    if (graph.edges.empty()) return false;
    int edge = nextEdge_;
    while (belongsHere(edge)) ++edge;
    cancellation_.count(edge - nextEdge_);
    return holds(graph.edges, edge);
  }

  void declareEdges() {
    for (; belongsHere(nextEdge_); ++nextEdge_) {
      const model::Edge& edge = graph_.edges[nextEdge_];
      declareNodesBefore(edge);
      Attributes list = changesFrom(path_.back().edgeDefaults, attributes_.ofEdge(nextEdge_));
      annotation_.addToEdge(nextEdge_, list);
      indent();
      writeEnd(edge.tail, "tailport", list);
      out_ << (graph_.directed ? " -> " : " -- ");
      writeEnd(edge.head, "headport", list);
      endStatement(list);
      out_.release();
    }
  }

  // The nodes that are new within a subgraph must follow each other, so all before them are declared first.
  void enter(int index) {
    const Members& graph = members_[index];
    if (getsEdges(graph)) declareEdges();
    if (!graph.nodes.empty()) {
      std::size_t run = graph.nodes.size() - 1;
      while (run > 0 && graph.nodes[run - 1] + 1 == graph.nodes[run]) --run;
      declareNodesThrough(graph.nodes[run] - 1);
    } else if (owns(index, model::Attr::Width) || owns(index, model::Attr::Height)) {
      declareNodesThrough(graph_.subgraphs[index].nodesBefore - 1);
    }
    indent() << (graph_.subgraphs[index].name.empty() ? "" : "subgraph ");
    open(index);
  }

  void open(int index) {
    const model::Subgraph& stated = graph_.subgraphs[index];
    const OpenGraph none;
    const OpenGraph& around = path_.empty() ? none : path_.back();
    OpenGraph opened{index,
                     nextSerial_++,
                     0,
                     attributes_.ofGraph(index),
                     attributes_.overridden(around.nodeDefaults, stated.nodeDefaults),
                     attributes_.overridden(around.edgeDefaults, stated.edgeDefaults)};
    attributes_.addDefaultLabel(opened.nodeDefaults);
    Attributes list = changesFrom(around.attributes, opened.attributes);
    using enum model::Attr;
    for (const model::Attr key : {Dock, Height, Lanes, Width, Wrap}) {  // these are not inherited
      if (owns(index, key)) set(list, *find(opened.attributes, model::infoOf(key).name));
    }
    const Attributes nodeChanges = changesFrom(around.nodeDefaults, opened.nodeDefaults);
    const Attributes edgeChanges = changesFrom(around.edgeDefaults, opened.edgeDefaults);
    path_.push_back(std::move(opened));
    for (const int edge : current().edges) --waitsFor_[edge];

    if (!stated.name.empty()) out_ << DotId{stated.name} << ' ';
    out_ << "{\n";
    annotation_.addToGraph(index, list);
    writeDefaults("graph ", list);
    writeDefaults("node ", nodeChanges);
    writeDefaults("edge ", edgeChanges);
  }

  void close() {
    const std::vector<int>& members = current().nodes;
    declareEdges();
    if (!members.empty()) declareNodesThrough(members.back());
    for (const int node : members) {
      cancellation_.count();
      if (lastStatedIn_[node] >= path_.back().serial) continue;
      indent() << DotId{graph_.nodes[node].name} << ";\n";
      lastStatedIn_[node] = path_.back().serial;
    }
    path_.pop_back();
    indent() << "}\n";
  }

  const model::Graph& graph_;
  AttributeReader attributes_;
  Annotation annotation_;
  std::vector<Members> members_;  // by subgraph
  Cancellation& cancellation_;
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

void writeDot(const DataInput& input, Detail detail, const Context& context, Buffer& out) {
  data::checkExpandedSize(input.graph, context.limits);
  data::DotWriter(input, detail, context, out).write();
}

}  // namespace sugi::render
