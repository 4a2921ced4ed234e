// dot's JSON: subgraphs and then nodes in "objects", and "edges" that index them.
#include "render/data/annotation.hpp"
#include "render/data/members.hpp"
#include "render/data/quoting.hpp"
#include "render/data/size_check.hpp"
#include "render/xml.hpp"

#include <algorithm>
#include <utility>
#include "render/data/transcription.hpp"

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
  JsonWriter(const DataInput& input, Detail detail, bool transcribes, const Context& context, Buffer& out)
      : graph_(input.graph),
        context_(context),
        attributes_(input, detail, context.cancellation),
        annotation_(input, detail, Syntax::Json, context),
        members_(membersOf(graph_, context.cancellation)),
        out_(out),
        drawn_(detail == Detail::Drawing),
        transcribes_(transcribes),
        subgraphCount_(static_cast<int>(graph_.subgraphs.size()) - 1),
        graphsHaveLabels_(anyHasLabel(graph_.subgraphs)),
        edgesHaveLabels_(anyHasLabel(graph_.edges)) {
    if (detail != Detail::Stated) addEdgesToClusters(*input.scene, context.cancellation);
  }

  void write() {
    const int nodeCount = graph_.nodeCount();
    const int edgeCount = static_cast<int>(graph_.edges.size());
    out_ << "{\n  \"name\": " << JsonString{graphName(graph_.root().name)};
    out_ << kInRoot << "\"directed\": " << (graph_.directed ? "true" : "false");
    out_ << kInRoot << "\"strict\": " << (graph_.strict ? "true" : "false");
    startList(attributes_.ofGraph(0), graphsHaveLabels_);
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
  template <class Object>
  [[nodiscard]] bool anyHasLabel(const std::vector<Object>& objects) const {
    return std::any_of(objects.begin(), objects.end(), [&](const Object& object) {
      return graph_.find(object.settings, model::Attr::Label) != nullptr;
    });
  }

  // As in dot, layout gives a cluster all the edges between its nodes, wherever they were stated.
  void addEdgesToClusters(const scene::Scene& scene, Cancellation& cancellation) {
    for (int edge = 0; edge < std::ssize(graph_.edges); ++edge) {
      const model::Edge& ends = graph_.edges[edge];
      for (int at = scene.nodes[ends.tail].cluster; at != kNone; at = scene.clusters[at].parent) {
        cancellation.count();
        Members& members = members_[scene.clusters[at].subgraph];
        if (holds(members.nodes, ends.head)) members.edges.push_back(edge);
      }
    }
    for (const scene::Cluster& cluster : scene.clusters) {
      cancellation.count(std::ssize(members_[cluster.subgraph].edges));
      sortDistinct(members_[cluster.subgraph].edges);
    }
  }

  // As in dot, once one object of a kind has a label, the others have an empty one.
  void startList(Attributes attributes, bool labelled) {
    list_ = std::move(attributes);
    if (labelled && find(list_, "label") == nullptr) set(list_, {"label", ""});
  }

  void openElement(std::string_view array, int id) {
    if (id == 0) {
      out_ << kInRoot << '"' << array << "\": [";
    } else {
      out_ << "\n    },";
    }
    out_.release();
    out_ << "\n    {\n      \"_gvid\": " << id;
  }

  void writeList(std::string_view separator, std::span<const std::string_view> fields) {
    for (const Attribute& attribute : list_) {
      if (attribute.value.empty() && attribute.name != "label") continue;
      if (std::find(fields.begin(), fields.end(), attribute.name) != fields.end()) continue;
      out_ << separator << JsonString{attribute.name} << ": ";
      if (drawn_ && isDrawing(attribute.name)) {
        out_ << '[' << attribute.value << separator.substr(1) << ']';
      } else if (transcribes_ && isDrawing(attribute.name)) {
        writeStatedOperations(attribute, separator.substr(1));
      } else {
        out_ << JsonString{attribute.value};
      }
    }
  }

  void writeStatedOperations(const Attribute& attribute, std::string_view indent) {
    const std::size_t start = out_.size();
    context_.cancellation.count(std::ssize(attribute.value));
    if (transcribeOperations(out_ << '[', attribute.value)) {
      out_ << indent << ']';
      return;
    }
    out_.truncate(start);
    out_ << JsonString{attribute.value};
    context_.reporter.warn(std::string(attribute.name) +
                           " is written as text, since it is not valid xdot: " + quoted(attribute.value));
  }

  void writeIds(std::string_view name, const std::vector<int>& members, int offset) {
    if (members.empty()) return;
    out_ << kInObject << '"' << name << "\": [";
    for (const int member : members) out_ << member + offset << ',';
    out_.data()[out_.size() - 1] = ']';
  }

  void writeSubgraph(int index) {
    const model::Subgraph& graph = graph_.subgraphs[index];
    openElement("objects", index - 1);
    out_ << kInObject << "\"name\": ";
    if (graph.name.empty()) {
      out_ << "\"%" << 2 * index + 3 << '"';  // odd, as dot's are, and clear of the root's
    } else {
      out_ << JsonString{graph.name};
    }
    startList(attributes_.ofGraph(index), graphsHaveLabels_);
    annotation_.addToGraph(index, list_);
    writeList(kInObject, kSubgraphFields);
    writeIds("subgraphs", graph.children, -1);
    writeIds("nodes", members_[index].nodes, subgraphCount_);
    writeIds("edges", members_[index].edges, 0);
  }

  void writeNode(int node) {
    openElement("objects", subgraphCount_ + node);
    out_ << kInObject << "\"name\": " << JsonString{graph_.nodes[node].name};
    list_ = attributes_.ofNode(node);
    annotation_.addToNode(node, list_);
    writeList(kInObject, kNodeFields);
  }

  // A node's, or that of the cluster for which it stands.
  [[nodiscard]] int idOfEnd(int node) const {
    return node < graph_.nodeCount() ? subgraphCount_ + node
                                     : graph_.standsFor[node - graph_.nodeCount()] - 1;
  }

  void writeEdge(int edge) {
    openElement("edges", edge);
    out_ << kInObject << "\"tail\": " << idOfEnd(graph_.edges[edge].tail);
    out_ << kInObject << "\"head\": " << idOfEnd(graph_.edges[edge].head);
    startList(attributes_.ofEdge(edge), edgesHaveLabels_);
    annotation_.addToEdge(edge, list_);
    writeList(kInObject, kEdgeFields);
  }

  const model::Graph& graph_;
  const Context& context_;
  AttributeReader attributes_;
  Annotation annotation_;
  std::vector<Members> members_;  // by subgraph
  Buffer& out_;
  bool drawn_;
  bool transcribes_;
  int subgraphCount_;
  bool graphsHaveLabels_;
  bool edgesHaveLabels_;
  Attributes list_;  // of the object being written
};

}  // namespace
}  // namespace sugi::render::data

namespace sugi::render {

void writeJson(const DataInput& input, Detail detail, const Context& context, Buffer& out) {
  data::checkExpandedSize(input.graph, context.limits);
  data::JsonWriter(input, detail, false, context, out).write();
}

void writeXdotJson(const DataInput& input, const Context& context, Buffer& out) {
  data::checkExpandedSize(input.graph, context.limits);
  data::JsonWriter(input, Detail::Stated, true, context, out).write();
}

}  // namespace sugi::render
