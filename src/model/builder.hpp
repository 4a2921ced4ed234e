// Gives DOT's statements their meaning. The parser and the public Graph both go through it.
// Text handed to it must live as long as the graph: in the source, or in keep(). Every call may throw
// Refusal.
#pragma once

#include <array>

#include "model/graph.hpp"
#include "model/name_table.hpp"
#include "sugi/graph.hpp"
#include "sugi/limits.hpp"

namespace sugi::model {

// Whom an attribute statement addresses: graph [...], node [...] or edge [...].
enum class Target : std::uint8_t { Graph, Node, Edge };
constexpr std::size_t kTargetCount = 3;

// What the caller says before the graph's own statements.
struct Presets {
  std::array<std::span<const Attribute>, kTargetCount> attributes{};  // by Target
  bool override = false;  // they also win over the root's statements
  Limits limits{};
};

struct Header {
  std::string_view name;
  bool directed = true;
  bool strict = false;
  Offset at = kNowhere;
};

struct EdgeEnd {
  int node = 0;
  std::string_view port{};
};

class Builder {
 public:
  Builder(std::shared_ptr<const Source> source, const Presets& presets);

  // Comes first; only keep() may precede it.
  void start(const Header& header);

  // A copy that lives as long as the graph, made valid UTF-8.
  std::string_view keep(std::string_view text);

  // A list is written by any number of add() and one endList(). Of two equal names the later holds.
  void add(std::string_view name, std::string_view value, bool html, Offset at) {
    graph_.listed.push_back({name, value, at, findAttr(name), html});
    if (std::ssize(graph_.listed) > presets_.limits.attributes) checkStored(std::ssize(graph_.listed));
  }
  ListId endList();
  ListId listOf(std::span<const Attribute> attributes);
  ListId merged(ListId earlier, ListId later);

  // These find or make the object.
  int subgraph(std::string_view name, int parent, Offset at);
  int node(std::string_view name, int subgraph, Offset at);

  void set(Target target, int subgraph, ListId list);
  void setNode(int node, ListId list);
  void connect(std::span<const EdgeEnd> tails, std::span<const EdgeEnd> heads, int subgraph, ListId list,
               Offset at, Statement statement = {});

  // For those who know where statements stand in the source.
  [[nodiscard]] Statement::Tells tellingOf(ListId list) const;
  void placeNode(int node, Statement statement) { graph_.nodes[node].statement.consider(statement); }
  void placeSubgraph(int subgraph, Statement statement) {
    graph_.subgraphs[subgraph].statement.consider(statement);
  }

  // Nodes without a label get one, if their names would not be shown as they stand.
  void labelWithLiteralNames();

  // Appends the nodes of a subgraph and its descendants, in ascending order.
  void appendMembers(int subgraph, std::vector<EdgeEnd>& ends);

  // Room for a text of this size, so that the arrays seldom move.
  void expect(std::size_t sourceBytes);

  Graph finish() &&;

 private:
  // The defaults in force in a subgraph: its own on top of its parent's.
  struct Defaults {
    ListId inForce = kEmptyList;
    Settings madeFrom;
  };
  struct Scope {
    Defaults node;
    Defaults edge;
    std::uint32_t checkedAt = 0;  // the value of defaultsVersion_ when the two were last known to be right
    int depth = 0;
  };

  const Scope& scopeOf(int subgraph);
  void refresh(Defaults& defaults, Settings from);
  void checkStored(std::int64_t values) const;
  void dropSuperseded(std::size_t first);
  int addEdge(EdgeEnd tail, EdgeEnd head, int subgraph, Settings settings, Offset at);
  int earlierEdge(int tail, int head, ListId list);
  void setPort(std::string_view& port, Attr key, std::string_view written, Settings settings) const;
  void countEdges(std::int64_t tails, std::int64_t heads, Offset at);

  Graph graph_;
  const Presets& presets_;
  std::array<ListId, kTargetCount> overrides_{};

  NameTable nodeNames_;
  NameTable subgraphNames_;  // scoped by parent
  NameTable edgeKeys_;       // scoped by both ends

  std::vector<Scope> scopes_;  // by subgraph
  std::uint32_t defaultsVersion_ = 0;
  std::vector<int> lastSubgraph_;  // by node: where it was last mentioned
  std::vector<bool> declared_;     // by node: whether it has a statement of its own
  std::vector<int> pending_;       // scratch for walks over subgraphs

  bool portsAsAttributes_ = false;  // until then edges need not search their lists
  bool keyedEdges_ = false;

  std::int64_t statedEdges_ = 0;  // repeats in a strict graph count too, since they cost time
  std::int64_t impliedEdges_ = 0;
  std::int64_t membersVisited_ = 0;
  std::int64_t longListWork_ = 0;
};

}  // namespace sugi::model
