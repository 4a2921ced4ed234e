#include "layout/order/ordering.hpp"

#include "layout/order/graph_builder.hpp"
#include "layout/order/search.hpp"
#include "layout/support/disjoint_sets.hpp"

namespace sugi::layout {
namespace {

// Passages may number this many, and this many more for each node and edge.
constexpr std::int64_t kPassageAllowance = 200'000;
constexpr std::int64_t kPassagesPerObject = 6;

// The longest edges go round the drawing, until the passages of the rest are within the allowance.
std::vector<bool> chooseBypasses(const Problem& problem, const Ranking& ranking, int passageFactor) {
  const auto spanOf = [&](const Edge& edge) {
    return std::abs(ranking.layerOf[edge.tail.node] - ranking.layerOf[edge.head.node]);
  };
  std::vector<std::int64_t> ofSpan(ranking.steps.size(), 0);
  for (const Edge& edge : problem.edges) ++ofSpan[spanOf(edge)];
  std::int64_t left = passageFactor * kPassageAllowance +
                      kPassagesPerObject * (sizeOf(problem.nodes) + sizeOf(problem.edges));
  int tooLong = 2;
  while (tooLong < sizeOf(ofSpan) && (left -= ofSpan[tooLong] * (tooLong - 1)) >= 0) ++tooLong;
  std::vector<bool> bypasses;
  bypasses.reserve(problem.edges.size());
  for (const Edge& edge : problem.edges) bypasses.push_back(spanOf(edge) >= tooLong);
  return bypasses;
}

// A part is named by its first node.
DisjointSets findParts(const Problem& problem) {
  const int nodeCount = sizeOf(problem.nodes);
  DisjointSets parts(nodeCount + sizeOf(problem.clusters));
  for (const Edge& edge : problem.edges) parts.join(edge.tail.node, edge.head.node);
  for (int node = 0; node < nodeCount; ++node) {
    if (problem.nodes[node].cluster != kNone) parts.join(node, nodeCount + problem.nodes[node].cluster);
  }
  for (int cluster = 0; cluster < sizeOf(problem.clusters); ++cluster) {
    const int parent = problem.clusters[cluster].parent;
    if (parent != kNone) parts.join(nodeCount + cluster, nodeCount + parent);
  }
  for (const RankGroup& group : problem.rankGroups) {
    for (const int node : group.nodes) parts.join(group.nodes.front(), node);
  }
  return parts;
}

void appendPart(const order::Graph& graph, const order::Order& order, int firstLayer, Arrangement& out) {
  out.parts.push_back({firstLayer, sizeOf(out.rowStarts) - 1});
  for (int layer = 0; layer < sizeOf(order.rows); ++layer) {
    for (const order::Entry entry : order.rows[layer]) {
      if (!order::isVertex(entry)) {
        out.slots.push_back({SlotKind::Passage, graph.links[~entry].edge});
      } else if (const order::Vertex& vertex = graph.vertices[entry]; vertex.role == order::Role::Node) {
        out.slots.push_back({SlotKind::Node, vertex.owner});
        out.layerOf[vertex.owner] = firstLayer + layer;
      } else {
        const bool left = vertex.role == order::Role::LeftWall;
        out.slots.push_back({left ? SlotKind::LeftWall : SlotKind::RightWall, vertex.owner});
      }
    }
    out.rowStarts.push_back(sizeOf(out.slots));
  }
  if (sizeOf(out.steps) < firstLayer + sizeOf(order.rows))
    out.steps.resize(firstLayer + order.rows.size(), 1);
}

}  // namespace

Arrangement orderLayers(const Problem& problem, const Ranking& ranking, const Hooks& hooks) {
  return orderLayersBy(problem, ranking, [&](const order::Part& part, double share) {
    return order::findOrder(part.graph, part.layerOf, {problem.settings.effort, share}, hooks);
  });
}

Arrangement orderLayersBy(const Problem& problem, const Ranking& ranking, const PartOrderer& orderPart,
                          int passageFactor) {
  Arrangement out;
  out.layerOf = ranking.layerOf;
  if (ranking.fixed) out.steps = ranking.steps;
  out.nextParallel.assign(problem.edges.size(), kNone);
  out.bypasses = chooseBypasses(problem, ranking, passageFactor);

  const int nodeCount = sizeOf(problem.nodes);
  DisjointSets parts = findParts(problem);
  const Buckets nodesOf(nodeCount, nodeCount, [&](int node) { return parts.find(node); });
  const Buckets edgesOf(nodeCount, sizeOf(problem.edges), [&](int edge) {
    return out.bypasses[edge] ? kNone : parts.find(problem.edges[edge].tail.node);
  });
  const bool hasBypasses = std::find(out.bypasses.begin(), out.bypasses.end(), true) != out.bypasses.end();
  order::GraphBuilder builder(problem, ranking, out.nextParallel);
  for (int part = 0; part < nodeCount; ++part) {
    if (nodesOf[part].empty()) continue;
    order::Part built = builder.build(nodesOf[part], edgesOf[part]);
    built.graph.layersFixed = ranking.fixed || hasBypasses;
    const double share = static_cast<double>(nodesOf[part].size()) / nodeCount;
    appendPart(built.graph, orderPart(built, share), built.firstLayer, out);
  }
  out.parts.push_back({0, sizeOf(out.rowStarts) - 1});
  return out;
}

}  // namespace sugi::layout
