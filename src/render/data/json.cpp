// dot's JSON: subgraphs and then nodes in "objects", and "edges" that index them.
#include "render/data/annotation.hpp"
#include "render/data/quoting.hpp"
#include "render/xml.hpp"

#include <algorithm>

namespace sugi::render::data {
namespace {

constexpr std::string_view kInRoot = ",\n  ";
constexpr std::string_view kInObject = ",\n      ";

// An attribute with one of these names would hide the field.
constexpr std::string_view kRootFields[] = {"name",          "directed", "strict",
                                            "_subgraph_cnt", "objects",  "edges"};
constexpr std::string_view kSubgraphFields[] = {"name", "_gvid", "subgraphs", "nodes", "edges"};
constexpr std::string_view kNodeFields[] = {"name", "_gvid"};
constexpr std::string_view kEdgeFields[] = {"_gvid", "tail", "head"};

class JsonWriter {
 public:
  JsonWriter(const scene::Scene& scene, Detail detail, bool yDown, Buffer& out)
      : scene_(scene),
        annotation_(scene, detail, Syntax::Json, yDown),
        source_(annotation_.source()),
        out_(out),
        laidOut_(detail != Detail::Source),
        drawn_(detail == Detail::Drawing),
        subgraphCount_(static_cast<int>(source_.graphs.size()) - 1) {}

  void write() {
    survey();
    const int nodeCount = static_cast<int>(source_.nodes.size());
    const int edgeCount = static_cast<int>(source_.edges.size());
    out_ << "{\n  \"name\": " << JsonString{graphName(source_.graphs[0].name)};
    out_ << kInRoot << "\"directed\": " << (scene_.directed ? "true" : "false");
    out_ << kInRoot << "\"strict\": " << (source_.strict ? "true" : "false");
    startList(source_.graphs[0].attributes, graphsHaveLabels_);
    annotation_.addToGraph(0, list_);
    writeList(kInRoot, kRootFields);
    out_ << kInRoot << "\"_subgraph_cnt\": " << subgraphCount_;
    for (int graph = 1; graph <= subgraphCount_; ++graph) writeSubgraph(graph);
    for (int node = 0; node < nodeCount; ++node) writeNode(node);
    if (subgraphCount_ + nodeCount > 0) out_ << "\n    }\n  ]";
    for (int edge = 0; edge < edgeCount; ++edge) writeEdge(edge);
    if (edgeCount > 0) out_ << "\n    }\n  ]";
    out_ << "\n}\n";
  }

 private:
  void survey() {
    std::vector<int> graphOfCluster(scene_.clusters.size());
    for (const scene::SourceGraph& graph : source_.graphs) {
      if (laidOut_ && graph.cluster != kNone)
        graphOfCluster[graph.cluster] = static_cast<int>(edgesOf_.size());
      edgesOf_.push_back(graph.edges);
      graphsHaveLabels_ = graphsHaveLabels_ || find(graph.attributes, "label") != nullptr;
    }
    for (int edge = 0; edge < static_cast<int>(source_.edges.size()); ++edge) {
      edgesHaveLabels_ = edgesHaveLabels_ || find(source_.edges[edge], "label") != nullptr;
      // As in dot, layout gives a cluster all the edges between its nodes, wherever they were stated.
      const scene::Edge& ends = scene_.edges[edge];
      int cluster = laidOut_ ? scene_.nodes[ends.tail].cluster : kNone;
      for (; cluster != kNone; cluster = scene_.clusters[cluster].parent) {
        const scene::SourceGraph& graph = source_.graphs[graphOfCluster[cluster]];
        if (holds(graph.nodes, ends.head) && !holds(graph.edges, edge))
          edgesOf_[graphOfCluster[cluster]].push_back(edge);
      }
    }
    for (std::vector<int>& edges : edgesOf_) std::stable_sort(edges.begin(), edges.end());
  }

  // As in dot, once one object of a kind has a label, the others have an empty one.
  void startList(const scene::Attributes& attributes, bool labelled) {
    list_ = attributes;
    if (labelled && find(list_, "label") == nullptr) set(list_, {"label", ""});
  }

  void openElement(std::string_view array, int id) {
    if (id == 0) {
      out_ << kInRoot << '"' << array << "\": [";
    } else {
      out_ << "\n    },";
    }
    out_ << "\n    {\n      \"_gvid\": " << id;
  }

  void writeList(std::string_view separator, std::span<const std::string_view> fields) {
    for (const scene::Attribute& attribute : list_) {
      if (attribute.value.empty() && attribute.name != "label") continue;
      if (std::find(fields.begin(), fields.end(), attribute.name) != fields.end()) continue;
      out_ << separator << JsonString{attribute.name} << ": ";
      if (drawn_ && isDrawing(attribute.name)) {
        out_ << '[' << attribute.value << separator.substr(1) << ']';
      } else {
        out_ << JsonString{attribute.value};
      }
    }
  }

  void writeIds(std::string_view name, const std::vector<int>& members, int offset) {
    if (members.empty()) return;
    out_ << kInObject << '"' << name << "\": [";
    for (const int member : members) out_ << member + offset << ',';
    out_.data()[out_.size() - 1] = ']';
  }

  void writeSubgraph(int index) {
    const scene::SourceGraph& graph = source_.graphs[index];
    openElement("objects", index - 1);
    out_ << kInObject << "\"name\": ";
    if (graph.name.empty()) {
      out_ << "\"%" << 2 * index + 3 << '"';  // odd, as dot's are, and clear of the root's
    } else {
      out_ << JsonString{graph.name};
    }
    startList(graph.attributes, graphsHaveLabels_);
    annotation_.addToGraph(index, list_);
    writeList(kInObject, kSubgraphFields);
    writeIds("subgraphs", graph.children, -1);
    writeIds("nodes", graph.nodes, subgraphCount_);
    writeIds("edges", edgesOf_[index], 0);
  }

  void writeNode(int node) {
    openElement("objects", subgraphCount_ + node);
    out_ << kInObject << "\"name\": " << JsonString{scene_.nodes[node].name};
    list_ = source_.nodes[node];
    annotation_.addToNode(node, list_);
    writeList(kInObject, kNodeFields);
  }

  void writeEdge(int edge) {
    openElement("edges", edge);
    out_ << kInObject << "\"tail\": " << subgraphCount_ + scene_.edges[edge].tail;
    out_ << kInObject << "\"head\": " << subgraphCount_ + scene_.edges[edge].head;
    startList(source_.edges[edge], edgesHaveLabels_);
    annotation_.addToEdge(edge, list_);
    writeList(kInObject, kEdgeFields);
  }

  const scene::Scene& scene_;
  Annotation annotation_;
  const scene::Source& source_;
  Buffer& out_;
  bool laidOut_;
  bool drawn_;
  int subgraphCount_;
  bool graphsHaveLabels_ = false;
  bool edgesHaveLabels_ = false;
  std::vector<std::vector<int>> edgesOf_;  // each graph
  scene::Attributes list_;                 // of the object being written
};

}  // namespace
}  // namespace sugi::render::data

namespace sugi::render {

void writeJson(const scene::Scene& scene, Detail detail, bool yDown, Buffer& out) {
  data::JsonWriter(scene, detail, yDown, out).write();
}

}  // namespace sugi::render
