#include "api/statements.hpp"

#include <algorithm>

namespace sugi {
namespace {

using StatementKind = Graph::Statements::Kind;

bool sameAttributes(const Attributes& a, const Attributes& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Attribute& x, const Attribute& y) {
    return x.value == y.value && x.name == y.name && x.html == y.html && x.literal == y.literal;
  });
}

struct Scope {
  int subgraph = model::kRoot;
  bool madeCluster = false;
};

// Subgraphs inherit attributes, so a plain one inside a cluster has to undo cluster=true.
Scope openScope(model::Builder& builder, std::string_view name, Scope outer, bool cluster) {
  const int subgraph = builder.subgraph(name, outer.subgraph, kNowhere);
  if (!name.starts_with("cluster") && (cluster || outer.madeCluster)) {
    builder.add("cluster", cluster ? "true" : "false", false, kNowhere);
    builder.set(model::Target::Graph, subgraph, builder.endList());
    return {subgraph, cluster};
  }
  return {subgraph, outer.madeCluster};
}

void record(Graph::Statements& said, StatementKind kind, Subgraph in, const Attributes& attributes,
            std::string_view name = {}, std::string_view head = {}) {
  // Generators repeat their lists, and objects that share one are measured faster.
  constexpr std::size_t kRecentLists = 4;
  std::vector<Attributes>& lists = said.lists;
  const std::size_t oldest = lists.size() - std::min(lists.size(), kRecentLists);
  std::size_t list = attributes.empty() ? 0 : oldest;
  while (list < lists.size() && !sameAttributes(lists[list], attributes)) ++list;
  if (list == lists.size()) lists.push_back(attributes);
  said.statements.push_back({kind, in, list, said.names.keep(name), said.names.keep(head)});
}

}  // namespace

model::Graph api::replay(const Graph::Statements& said, std::shared_ptr<const Source> source,
                         const model::Presets& presets) {
  using Kind = StatementKind;
  model::Builder builder(std::move(source), presets);
  builder.start({builder.keep(said.header.name), said.header.directed, said.header.strict});
  std::vector<model::ListId> listIds;
  listIds.reserve(said.lists.size());
  for (const Attributes& list : said.lists) listIds.push_back(builder.listOf(list));

  std::vector<Scope> scopes(1);
  for (const auto& statement : said.statements) {
    const auto handle = static_cast<std::size_t>(statement.in);
    if (handle >= scopes.size()) throw Refusal("a subgraph was used that does not belong to this graph");
    const Scope scope = scopes[handle];
    const model::ListId list = listIds[statement.list];
    const auto node = [&](std::string_view name) {
      return builder.node(builder.keep(name), scope.subgraph, kNowhere);
    };
    switch (statement.kind) {
      case Kind::GraphAttributes: builder.set(model::Target::Graph, scope.subgraph, list); break;
      case Kind::NodeDefaults: builder.set(model::Target::Node, scope.subgraph, list); break;
      case Kind::EdgeDefaults: builder.set(model::Target::Edge, scope.subgraph, list); break;
      case Kind::Node: builder.setNode(node(statement.name), list); break;
      case Kind::Edge: {
        const model::EdgeEnd tail{node(statement.name)};
        const model::EdgeEnd head{node(statement.head)};
        builder.connect({&tail, 1}, {&head, 1}, scope.subgraph, list, kNowhere);
        break;
      }
      case Kind::Subgraph:
      case Kind::Cluster:
        scopes.push_back(
            openScope(builder, builder.keep(statement.name), scope, statement.kind == Kind::Cluster));
        builder.set(model::Target::Graph, scopes.back().subgraph, list);
        break;
    }
  }
  builder.labelWithLiteralNames();
  return std::move(builder).finish();
}

Graph::Graph(const GraphHeader& header) : statements_(std::make_unique<Statements>()) {
  statements_->header = header;
}

Graph::Graph(Graph&&) noexcept = default;
Graph& Graph::operator=(Graph&&) noexcept = default;
Graph::~Graph() = default;

void Graph::node(std::string_view name, const Attributes& attributes, Subgraph in) {
  record(*statements_, StatementKind::Node, in, attributes, name);
}

void Graph::edge(std::string_view tail, std::string_view head, const Attributes& attributes, Subgraph in) {
  record(*statements_, StatementKind::Edge, in, attributes, tail, head);
}

Subgraph Graph::subgraph(std::string_view name, const Attributes& attributes, Subgraph in) {
  record(*statements_, StatementKind::Subgraph, in, attributes, name);
  return static_cast<Subgraph>(++statements_->subgraphCount);
}

Subgraph Graph::cluster(std::string_view name, const Attributes& attributes, Subgraph in) {
  record(*statements_, StatementKind::Cluster, in, attributes, name);
  return static_cast<Subgraph>(++statements_->subgraphCount);
}

void Graph::set(const Attributes& attributes, Subgraph in) {
  record(*statements_, StatementKind::GraphAttributes, in, attributes);
}

void Graph::nodeDefaults(const Attributes& attributes, Subgraph in) {
  record(*statements_, StatementKind::NodeDefaults, in, attributes);
}

void Graph::edgeDefaults(const Attributes& attributes, Subgraph in) {
  record(*statements_, StatementKind::EdgeDefaults, in, attributes);
}

}  // namespace sugi
