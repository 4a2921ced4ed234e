#include "model/stand_ins.hpp"

#include <cmath>

#include "base/ascii.hpp"
#include "base/decimal.hpp"
#include "base/index.hpp"
#include "model/name_table.hpp"

namespace sugi::model {

bool isTrue(const Setting* setting) {
  if (setting == nullptr) return false;
  std::string_view value = ascii::trimmed(setting->value);
  return ascii::isOneOf(value, {"true", "yes"}) || std::abs(takeDecimal(value).value_or(0)) >= 1;
}

// An unnamed subgraph in a cluster only groups its statements.
bool isCluster(const Graph& graph, int subgraph) {
  const Setting* ranking = graph.find(graph.root().settings, Attr::ClusterRank);
  if (ranking != nullptr && ascii::isOneOf(ascii::trimmed(ranking->value), {"global", "none"})) return false;
  const Subgraph& stated = graph.subgraphs[subgraph];
  return ascii::startsWith(stated.name, "cluster") ||
         isTrue(stated.name.empty() ? graph.find(stated.settings.own, Attr::Cluster)
                                    : graph.find(stated.settings, Attr::Cluster));
}

void findStandIns(Graph& graph, const std::vector<bool>& declared) {
  if (!isTrue(graph.find(graph.root().settings, Attr::Compound))) return;
  NameTable clusters;
  for (int index = 1; index < sizeOf(graph.subgraphs); ++index) {
    const std::string_view name = graph.subgraphs[index].name;
    if (!name.empty() && isCluster(graph, index)) clusters.intern(0, name, index);
  }
  std::vector<int> realBefore{0};
  for (int node = 0; node < sizeOf(graph.nodes); ++node) {
    const int cluster = declared[node] ? NameTable::kAbsent : clusters.find(0, graph.nodes[node].name);
    if (cluster != NameTable::kAbsent) graph.standsFor.push_back(cluster);
    realBefore.push_back(realBefore.back() + (cluster == NameTable::kAbsent ? 1 : 0));
  }
  if (graph.standsFor.empty()) return;

  const auto isStandIn = [&](int node) { return realBefore[node] == realBefore[node + 1]; };
  const auto renumbered = [&](int node) {
    return isStandIn(node) ? realBefore.back() + node - realBefore[node] : realBefore[node];
  };
  std::vector<Node> nodes(graph.nodes.size());
  for (int node = 0; node < sizeOf(nodes); ++node) {
    Node& moved = nodes[renumbered(node)] = graph.nodes[node];
    if (isStandIn(node)) moved.settings = {};
  }
  graph.nodes = std::move(nodes);
  for (Edge& edge : graph.edges) {
    edge.tail = renumbered(edge.tail);
    edge.head = renumbered(edge.head);
  }
  for (Subgraph& subgraph : graph.subgraphs) {
    std::erase_if(subgraph.nodes, isStandIn);
    for (int& node : subgraph.nodes) node = renumbered(node);
    subgraph.nodesBefore = realBefore[subgraph.nodesBefore];
  }
}

}  // namespace sugi::model
