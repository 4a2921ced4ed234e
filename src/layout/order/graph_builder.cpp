#include "layout/order/graph_builder.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "layout/attachment.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kHeaviestLink = 8 * kEdgeWeight;  // keeps sums of weights within an int
constexpr int kStrongestPull = 1'000'000;

}  // namespace

GraphBuilder::GraphBuilder(const Problem& problem, const Ranking& ranking, std::vector<int>& nextParallel)
    : problem_(problem),
      ranking_(ranking),
      nextParallel_(nextParallel),
      vertexOf_(problem.nodes.size()),
      linkOf_(problem.edges.size(), kNone),
      localCluster_(problem.clusters.size(), kNone),
      grouped_(problem.nodes.size(), false) {
  for (const RankGroup& group : problem.rankGroups) {
    for (const int node : group.nodes) grouped_[node] = true;
  }
}

Part GraphBuilder::build(std::span<const int> nodes, std::span<const int> edges) {
  part_ = {};
  addNodes(nodes);
  if (!problem_.clusters.empty()) addClusters();
  addEdges(edges);
  addOrderings(edges);
  index();
  return std::move(part_);
}

void GraphBuilder::addNodes(std::span<const int> nodes) {
  part_.firstLayer = std::numeric_limits<int>::max();
  for (const int node : nodes) part_.firstLayer = std::min(part_.firstLayer, ranking_.layerOf[node]);
  part_.graph.vertices.reserve(nodes.size());

  for (const int index : nodes) {
    const Node& node = problem_.nodes[index];
    vertexOf_[index] = sizeOf(part_.graph.vertices);
    const bool keepsLayer = grouped_[index] || node.cluster != kNone;
    part_.graph.vertices.push_back({Role::Node, keepsLayer, false, index, kNone, node.size.width});
    part_.layerOf.push_back(ranking_.layerOf[index] - part_.firstLayer);
  }
  part_.graph.separation = problem_.settings.nodeSeparation;
}

void GraphBuilder::addClusters() {
  std::vector<Vertex>& vertices = part_.graph.vertices;
  std::vector<int> owners;
  for (const Vertex& vertex : vertices) {
    int cluster = problem_.nodes[vertex.owner].cluster;
    for (; cluster != kNone && localCluster_[cluster] == kNone; cluster = problem_.clusters[cluster].parent) {
      localCluster_[cluster] = 0;
      owners.push_back(cluster);
    }
  }
  std::stable_sort(owners.begin(), owners.end());
  const auto local = [&](int cluster) { return cluster == kNone ? kNone : localCluster_[cluster]; };
  std::vector<int> parents;
  for (const int owner : owners) {
    localCluster_[owner] = sizeOf(parents);
    parents.push_back(local(problem_.clusters[owner].parent));
  }
  std::vector<std::pair<int, int>> ranges(owners.size(), {std::numeric_limits<int>::max(), 0});
  const auto stretch = [&](int cluster, int top, int bottom) {
    if (cluster == kNone) return;
    ranges[cluster] = {std::min(ranges[cluster].first, top), std::max(ranges[cluster].second, bottom)};
  };
  for (int vertex = 0; vertex < sizeOf(vertices); ++vertex) {
    vertices[vertex].cluster = local(problem_.nodes[vertices[vertex].owner].cluster);
    stretch(vertices[vertex].cluster, part_.layerOf[vertex], part_.layerOf[vertex]);
  }
  for (int cluster = sizeOf(owners) - 1; cluster >= 0; --cluster) {
    stretch(parents[cluster], ranges[cluster].first, ranges[cluster].second);
    addWalls(cluster, owners[cluster], ranges[cluster].first, ranges[cluster].second);
  }
  part_.graph.clusters = ClusterTree(std::move(parents));
}

void GraphBuilder::addWalls(int cluster, int owner, int top, int bottom) {
  for (int layer = top; layer <= bottom; ++layer) {
    for (const Role role : {Role::LeftWall, Role::RightWall}) {
      const int wall = sizeOf(part_.graph.vertices);
      part_.graph.vertices.push_back({role, true, true, owner, cluster, 0});
      part_.layerOf.push_back(layer);
      if (layer > top) part_.graph.links.push_back({{wall, wall - 2}, {}, kWallWeight, 0, 1, kNone});
    }
  }
}

Link GraphBuilder::linkFor(int index) const {
  const Edge& edge = problem_.edges[index];
  const bool down = ranking_.layerOf[edge.tail.node] < ranking_.layerOf[edge.head.node];
  Link link;
  for (const int direction : {kDown, kUp}) {
    const End& end = (direction == kDown) == down ? edge.head : edge.tail;
    link.end[direction] = vertexOf_[end.node];
    link.port[direction] = static_cast<int>(std::clamp(portOffset(problem_.nodes[end.node], end), -1e6, 1e6));
  }
  link.weight = edge.visible ? kEdgeWeight : kInvisibleWeight;
  link.pull = edge.constraint ? std::min(edge.weight, kStrongestPull) : 0;
  link.minLength = edge.constraint ? std::max(edge.minLength, 1) : 1;
  link.edge = index;
  return link;
}

void GraphBuilder::addEdges(std::span<const int> edges) {
  Graph& graph = part_.graph;
  const int vertexCount = sizeOf(graph.vertices);
  const auto layerOf = [&](const End& end) { return ranking_.layerOf[end.node]; };
  const Buckets byUpper(vertexCount, sizeOf(edges), [&](int at) {
    const Edge& edge = problem_.edges[edges[at]];
    if (layerOf(edge.tail) == layerOf(edge.head)) return kNone;
    return vertexOf_[layerOf(edge.tail) < layerOf(edge.head) ? edge.tail.node : edge.head.node];
  });

  // Finds for each edge the one before it with the same ends and ports.
  std::vector<Link> single(edges.size());
  std::vector<int> twinOf(edges.size(), kNone);
  std::vector<int> lastInto(vertexCount, kNone);
  for (int upper = 0; upper < vertexCount; ++upper) {
    for (const int at : byUpper[upper]) {
      const Link& link = single[at] = linkFor(edges[at]);
      const int last = std::exchange(lastInto[link.end[kDown]], at);
      if (last != kNone && single[last].end == link.end && single[last].port == link.port) twinOf[at] = last;
    }
  }
  graph.links.reserve(graph.links.size() + edges.size());
  for (int at = 0; at < sizeOf(edges); ++at) {
    const int edge = edges[at];
    if (single[at].edge == kNone) {
      addFlatEdge(problem_.edges[edge]);
    } else if (twinOf[at] == kNone) {
      linkOf_[edge] = sizeOf(graph.links);
      graph.links.push_back(single[at]);
      graph.hasPorts = graph.hasPorts || single[at].port != std::array<int, 2>{};
    } else {
      nextParallel_[edges[twinOf[at]]] = edge;
      linkOf_[edge] = linkOf_[edges[twinOf[at]]];
      Link& link = graph.links[linkOf_[edge]];
      link.weight = std::min(link.weight + single[at].weight, kHeaviestLink);
      link.pull = std::min(link.pull + single[at].pull, kStrongestPull);
      link.minLength = std::max(link.minLength, single[at].minLength);
    }
  }
}

// As in dot, an edge within a layer points to the right, unless it is no constraint.
void GraphBuilder::addFlatEdge(const Edge& edge) {
  const int tail = vertexOf_[edge.tail.node];
  const int head = vertexOf_[edge.head.node];
  if (tail == head) return;
  const bool ordered = edge.constraint && edge.weight > 0;
  part_.graph.pairs.push_back({part_.layerOf[tail], tail, head, ordered, kEdgeWeight});
  part_.graph.vertices[tail].keepsLayer = true;
  part_.graph.vertices[head].keepsLayer = true;
}

// Ordered edges are ordered by what they reach in the next layer. As in dot, those between clusters are free.
void GraphBuilder::addOrderings(std::span<const int> edges) {
  if (!ranking_.fixed) return;
  Graph& graph = part_.graph;
  std::vector<int> lastLink(graph.vertices.size(), kNone);
  const auto isLong = [&](const Link& link) {
    return part_.layerOf[link.end[kDown]] - part_.layerOf[link.end[kUp]] > 1;
  };
  for (const int edge : edges) {
    const Edge& own = problem_.edges[edge];
    if (problem_.nodes[own.tail.node].cluster != problem_.nodes[own.head.node].cluster) continue;
    for (const int direction : {kDown, kUp}) {
      const int node = direction == kDown ? own.tail.node : own.head.node;
      const int vertex = vertexOf_[node];
      const int link = linkOf_[edge];
      if (problem_.nodes[node].ordering != (direction == kDown ? EdgeOrder::Out : EdgeOrder::In)) continue;
      if (link == kNone || graph.links[link].edge != edge || graph.links[link].end[1 - direction] != vertex)
        continue;
      const int before = std::exchange(lastLink[vertex], link);
      if (before == kNone) continue;
      const auto nextEntry = [&](int index) {
        Link& ordered = graph.links[index];
        if (!isLong(ordered)) return ordered.end[direction];
        ordered.ordered = true;
        graph.vertices[vertex].pinned = true;
        return ~index;
      };
      const Pair pair{part_.layerOf[vertex] + stepOf(direction), nextEntry(before), nextEntry(link), true, 0};
      if (pair.left != pair.right) graph.pairs.push_back(pair);
    }
  }
}

void GraphBuilder::index() {
  Graph& graph = part_.graph;
  for (const int direction : {kDown, kUp}) {
    graph.leaving[direction] = Buckets(sizeOf(graph.vertices), sizeOf(graph.links),
                                       [&](int link) { return graph.links[link].end[1 - direction]; });
    for (int vertex = 0; graph.hasPorts && vertex < sizeOf(graph.vertices); ++vertex) {
      const auto links = graph.leaving[direction].edit(vertex);
      std::stable_sort(links.begin(), links.end(), [&](int a, int b) {
        return std::pair{graph.links[a].port[1 - direction], a} <
               std::pair{graph.links[b].port[1 - direction], b};
      });
    }
  }
  if (graph.pairs.empty()) return;
  const int layerCount = *std::max_element(part_.layerOf.begin(), part_.layerOf.end()) + 1;
  graph.pairsOfLayer =
      Buckets(layerCount, sizeOf(graph.pairs), [&](int pair) { return graph.pairs[pair].layer; });
}

}  // namespace sugi::layout::order
