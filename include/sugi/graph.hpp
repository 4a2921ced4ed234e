/// @file
/// Building a graph in code.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sugi/export.h"

namespace sugi {

/// A DOT attribute. The value is what would stand between the quotes, so `\n` and `\l` break a label's lines.
struct Attribute {
  std::string name;
  std::string value;
  bool html = false;     ///< The value is an HTML-like label, without its outer angle brackets.
  bool literal = false;  ///< The value is shown as it stands: no escape, entity or record field starts in it.
};

/// Of two attributes with one name, the later holds.
using Attributes = std::vector<Attribute>;

/// A subgraph or cluster of the Graph that returned it.
enum class Subgraph : int {
  Root = 0,  ///< The graph itself.
};

/// What DOT says before a graph's opening brace.
struct GraphHeader {
  std::string name{};
  bool directed = true;
  bool strict = false;  ///< Repeated edges are merged.
};

/// A graph under construction. Each call means what the matching DOT statement means, so order matters:
/// defaults apply to what is added after them. Text is copied. Faults are reported when the graph is drawn.
class SUGI_API Graph {
 public:
  /// An empty graph.
  explicit Graph(const GraphHeader& header = {});
  Graph(Graph&&) noexcept;             ///< The graph moved from may only be assigned to or destroyed.
  Graph& operator=(Graph&&) noexcept;  ///< Likewise.
  ~Graph();

  /// Adds a node. If one has this name already, it gains the attributes and joins the subgraph. Without
  /// a label it shows its name as it stands.
  void node(std::string_view name, const Attributes& attributes = {}, Subgraph in = Subgraph::Root);

  /// Adds an edge, and its nodes if they are new. Ports are the attributes `tailport` and `headport`.
  void edge(std::string_view tail, std::string_view head, const Attributes& attributes = {},
            Subgraph in = Subgraph::Root);

  /// Adds a subgraph, which is anonymous if the name is empty. As in DOT, it is a cluster if its name starts
  /// with "cluster".
  Subgraph subgraph(std::string_view name, const Attributes& attributes = {}, Subgraph in = Subgraph::Root);

  /// Adds a subgraph that is drawn as a box around its nodes, whatever its name.
  Subgraph cluster(std::string_view name, const Attributes& attributes = {}, Subgraph in = Subgraph::Root);

  /// Sets attributes of the graph or of a subgraph: `graph [...]`.
  void set(const Attributes& attributes, Subgraph in = Subgraph::Root);

  /// Sets defaults for the nodes added from now on: `node [...]`.
  void nodeDefaults(const Attributes& attributes, Subgraph in = Subgraph::Root);

  /// Sets defaults for the edges added from now on: `edge [...]`.
  void edgeDefaults(const Attributes& attributes, Subgraph in = Subgraph::Root);

  /// @cond
  struct Statements;
  [[nodiscard]] const Statements& statements() const { return *statements_; }
  /// @endcond

 private:
  std::unique_ptr<Statements> statements_;
};

}  // namespace sugi
