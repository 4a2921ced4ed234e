#include "layout/order/graph_builder.hpp"

#include <map>
#include <utility>

#include "layout/geometry/terminal.hpp"
#include "layout/order/border_layers.hpp"
#include "layout/support/components.hpp"
#include "layout/support/cycles.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kHeaviestLink = 8 * kEdgeWeight;  // keeps sums of weights within an int
constexpr int kBesideNode = 2'000'000;          // beyond every port
constexpr int kHighestSpanWeight = 1'000'000;

class GraphBuilder {
 public:
  GraphBuilder(const Problem& problem, const Ranking& ranking, std::vector<int>& nextParallel)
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

  Component build(std::span<const int> nodes, std::span<const int> edges) {
    component_ = {};
    addNodes(nodes);
    if (!problem_.clusters.empty()) addClusters(edges);
    addEdges(edges);
    addOrderings(edges);
    dropContradictions();
    index();
    return std::move(component_);
  }

 private:
  void addNodes(std::span<const int> nodes) {
    component_.firstLayer = sizeOf(ranking_.separations);
    for (const int node : nodes)
      component_.firstLayer = std::min(component_.firstLayer, ranking_.layerOf[node]);
    component_.graph.vertices.reserve(nodes.size());
    for (const int index : nodes) {
      const Node& node = problem_.nodes[index];
      vertexOf_[index] = sizeOf(component_.graph.vertices);
      const bool keepsLayer = grouped_[index] || node.cluster != kNone;
      component_.graph.vertices.push_back({EntryKind::Node, keepsLayer, false,
                                           node.ordering != EdgeOrder::Free, index, kNone, node.size.width});
      component_.layerOf.push_back(ranking_.layerOf[index] - component_.firstLayer);
    }
    component_.graph.separation = problem_.settings.nodeSeparation;
  }

  void addClusters(std::span<const int> edges) {
    std::vector<Vertex>& vertices = component_.graph.vertices;
    std::vector<int> owners;
    for (const Vertex& vertex : vertices) {
      int cluster = problem_.nodes[vertex.owner].cluster;
      for (; cluster != kNone && localCluster_[cluster] == kNone;
           cluster = problem_.clusters[cluster].parent) {
        localCluster_[cluster] = 0;
        owners.push_back(cluster);
      }
    }
    std::sort(owners.begin(), owners.end());
    const auto local = [&](int cluster) { return cluster == kNone ? kNone : localCluster_[cluster]; };
    std::vector<Cluster> nested(owners.size());
    for (int cluster = 0; cluster < sizeOf(owners); ++cluster) {
      localCluster_[owners[cluster]] = cluster;
      nested[cluster].parent = local(problem_.clusters[owners[cluster]].parent);
    }
    std::vector<LayerRange> ranges(owners.size(), {sizeOf(ranking_.separations), 0});
    const auto stretch = [&](int cluster, int top, int bottom) {
      if (cluster == kNone) return;
      ranges[cluster] = {std::min(ranges[cluster].first, top), std::max(ranges[cluster].last, bottom)};
    };
    for (int vertex = 0; vertex < sizeOf(vertices); ++vertex) {
      vertices[vertex].cluster = local(problem_.nodes[vertices[vertex].owner].cluster);
      stretch(vertices[vertex].cluster, component_.layerOf[vertex], component_.layerOf[vertex]);
    }
    for (int cluster = sizeOf(owners) - 1; cluster >= 0; --cluster) {
      stretch(nested[cluster].parent, ranges[cluster].first, ranges[cluster].last);
    }
    component_.graph.clusters = ClusterTree(nested);
    for (const int owner : owners) component_.graph.laneKinds.push_back(laneKindOf(problem_, owner));
    lengthenSwimlanes(ranges);
    component_.graph.layersOfCluster = std::move(ranges);
    addBorders(owners, edges);
  }

  // Each gets all the layers of those beside it, and of the one round it.
  void lengthenSwimlanes(std::vector<LayerRange>& ranges) {
    Graph& graph = component_.graph;
    const auto isLane = [&](int cluster) {
      return cluster != kNone && graph.laneKinds[cluster] == Lanes::Along;
    };
    std::vector<LayerRange> inScope(ranges.size() + 1, {sizeOf(ranking_.separations), 0});
    for (int cluster = 0; cluster < sizeOf(ranges); ++cluster) {
      auto& [first, last] = inScope[graph.clusters.parent(cluster) + 1];
      first = std::min(first, ranges[cluster].first);
      last = std::max(last, ranges[cluster].last);
    }
    for (int cluster = 0; cluster < sizeOf(ranges); ++cluster) {
      if (!isLane(cluster)) continue;
      const int scope = graph.clusters.parent(cluster);
      ranges[cluster] = isLane(scope) ? ranges[scope] : inScope[scope + 1];
      graph.hasSwimlanes = true;
    }
  }

  // For each cluster, the layers in which something may stand directly in it. The labels of a node's edges
  // may lie between it and the next layers.
  [[nodiscard]] std::vector<std::vector<LayerRange>> layersInUse(std::span<const int> edges) const {
    const Graph& graph = component_.graph;
    const std::vector<int>& layerOf = component_.layerOf;
    std::vector<std::vector<LayerRange>> used(graph.clusters.size());
    const auto use = [&](int cluster, LayerRange layers) {
      if (cluster != kNone) used[cluster].push_back(layers);
    };
    for (int vertex = 0; vertex < sizeOf(graph.vertices); ++vertex)
      use(graph.vertices[vertex].cluster, {layerOf[vertex] - 1, layerOf[vertex] + 1});
    for (const int edge : edges) {
      const int tail = vertexOf_[problem_.edges[edge].tail.node];
      const int head = vertexOf_[problem_.edges[edge].head.node];
      use(graph.clusters.common(graph.vertices[tail].cluster, graph.vertices[head].cluster),
          {std::min(layerOf[tail], layerOf[head]), std::max(layerOf[tail], layerOf[head])});
    }
    for (int cluster = 0; cluster < sizeOf(used); ++cluster) {
      if (graph.laneKinds[cluster] != Lanes::None) use(cluster, graph.layersOfCluster[cluster]);
    }
    return used;
  }

  void addBorders(std::span<const int> owners, std::span<const int> edges) {
    Graph& graph = component_.graph;
    Borders before;
    for (const Borders& own : neededBorders(graph.clusters, graph.layersOfCluster, layersInUse(edges))) {
      for (const EntryKind kind : {EntryKind::LeftBorder, EntryKind::RightBorder}) {
        const int border = sizeOf(graph.vertices);
        graph.vertices.push_back(
            {kind, true, true, false, owners[own.cluster], own.cluster, 0, own.around, own.within});
        component_.layerOf.push_back(own.layer);
        if (before.cluster == own.cluster && before.layer + 1 == own.layer)
          graph.links.push_back({{{border - 2, border}}, {}, kBorderWeight, 0, 1, kNone});
      }
      before = own;
    }
  }

  [[nodiscard]] Link linkFor(int index) const {
    const Edge& edge = problem_.edges[index];
    const bool down = ranking_.spanOf(edge) > 0;
    Link link;
    for (const Vertical direction : {kDown, kUp}) {
      const End& end = (direction == kDown) == down ? edge.head : edge.tail;
      link.end[direction] = vertexOf_[end.node];
      link.port[direction] =
          static_cast<int>(std::clamp(portOffset(problem_.nodes[end.node], end), -1e6, 1e6));
      link.turns[direction] = end.cluster == kNone && directionOf(end.compass) == Point{0, signOf(direction)};
      if (link.turns[direction]) link.port[direction] = -kBesideNode;
    }
    link.weight = edge.visible ? kEdgeWeight : kInvisibleWeight;
    link.spanWeight = std::min(edge.weight, kHighestSpanWeight);
    link.minLength = std::max(edge.minLength, 1);
    link.edge = index;
    return link;
  }

  void addEdges(std::span<const int> edges) {
    Graph& graph = component_.graph;
    const int vertexCount = sizeOf(graph.vertices);
    const Buckets byUpper(vertexCount, sizeOf(edges), [&](int at) {
      const Edge& edge = problem_.edges[edges[at]];
      const int span = ranking_.spanOf(edge);
      return span == 0 ? kNone : vertexOf_[span > 0 ? edge.tail.node : edge.head.node];
    });

    // Finds for each edge the one before it with the same ends and ports.
    std::vector<Link> single(edges.size());
    std::vector<int> twinOf(edges.size(), kNone);
    std::vector<int> lastInto(vertexCount, kNone);
    for (int upper = 0; upper < vertexCount; ++upper) {
      for (const int at : byUpper[upper]) {
        const Link& link = single[at] = linkFor(edges[at]);
        const int last = std::exchange(lastInto[link.end[kDown]], at);
        if (last != kNone && single[last].end == link.end && single[last].port == link.port)
          twinOf[at] = last;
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
        link.spanWeight = std::min(link.spanWeight + single[at].spanWeight, kHighestSpanWeight);
        link.minLength = std::max(link.minLength, single[at].minLength);
      }
    }
  }

  // As in dot, an edge within a layer points to the right, unless it has no weight, or is flat by chance.
  void addFlatEdge(const Edge& edge) {
    const int tail = vertexOf_[edge.tail.node];
    const int head = vertexOf_[edge.head.node];
    if (tail == head) return;
    const bool ordered =
        edge.weight > 0 && (edge.minLength == 0 || (grouped_[edge.tail.node] && grouped_[edge.head.node]));
    component_.graph.constraints.push_back({component_.layerOf[tail], tail, head, ordered, kEdgeWeight});
    component_.graph.vertices[tail].keepsLayer = true;
    component_.graph.vertices[head].keepsLayer = true;
  }

  // Edges are ordered by what they reach in the next layer.
  void addOrderings(std::span<const int> edges) {
    const auto isOrdered = [](const Vertex& vertex) { return vertex.ordersLinks; };
    Graph& graph = component_.graph;
    if (std::none_of(graph.vertices.begin(), graph.vertices.end(), isOrdered)) return;
    std::vector<int> lastLink(graph.vertices.size(), kNone);
    const auto isLong = [&](const Link& link) {
      return component_.layerOf[link.end[kDown]] - component_.layerOf[link.end[kUp]] > 1;
    };
    for (const int edge : edges) {
      const Edge& own = problem_.edges[edge];

      for (const Vertical direction : {kDown, kUp}) {
        const int node = direction == kDown ? own.tail.node : own.head.node;
        const int vertex = vertexOf_[node];
        const int link = linkOf_[edge];
        if (problem_.nodes[node].ordering != (direction == kDown ? EdgeOrder::Out : EdgeOrder::In)) continue;
        if (link == kNone || graph.links[link].edge != edge ||
            graph.links[link].end[opposite(direction)] != vertex)
          continue;
        const int before = std::exchange(lastLink[vertex], link);
        if (before == kNone) continue;
        const auto nextEntry = [&](int index) {
          Link& ordered = graph.links[index];
          if (!isLong(ordered)) return ordered.end[direction];
          ordered.ordered = true;
          graph.vertices[vertex].immovable = true;
          return ~index;
        };
        const InLayerConstraint constraint{component_.layerOf[vertex] + stepOf(direction), nextEntry(before),
                                           nextEntry(link), true, 0};
        if (constraint.left != constraint.right) graph.constraints.push_back(constraint);
      }
    }
  }

  // Of demands that contradict each other, the later gives way. All give way to the order of swimlanes.
  void dropContradictions() {
    std::vector<InLayerConstraint>& constraints = component_.graph.constraints;
    const Graph& graph = component_.graph;
    if (constraints.size() < 2 && !graph.hasSwimlanes) return;
    std::map<std::pair<int, Entry>, int> variables;
    // A demand on what is in a cluster, or leads into it, is one on that cluster in all its layers.
    const auto goalOf = [&](int layer, Entry entry) {
      if (isVertex(entry)) return graph.vertices[entry].cluster;
      const auto [upper, lower] = graph.links[~entry].end;
      const bool leaves = component_.layerOf[upper] + 1 == layer &&
                          problem_.nodes[graph.vertices[upper].owner].ordering == EdgeOrder::Out;
      return graph.vertices[leaves ? lower : upper].cluster;
    };
    const auto variableOf = [&](int layer, Entry entry, int scope) {
      const int child = graph.clusters.childToward(scope, goalOf(layer, entry));
      const auto key = child == kNone ? std::pair{layer, entry} : std::pair{kNone, child};
      return variables.try_emplace(key, sizeOf(variables)).first->second;
    };
    std::vector<Arc> asked;
    for (auto& [layer, left, right, ordered, weight] : constraints) {
      const int scope = graph.clusters.common(goalOf(layer, left), goalOf(layer, right));
      const int leftChild = graph.clusters.childToward(scope, goalOf(layer, left));
      const int rightChild = graph.clusters.childToward(scope, goalOf(layer, right));
      if (std::min(leftChild, rightChild) != kNone && graph.laneKinds[leftChild] == Lanes::Along)
        ordered = false;
      asked.push_back({variableOf(layer, left, scope), variableOf(layer, right, scope), 0, -sizeOf(asked),
                       ordered ? kHard : 0});
    }
    std::vector<Arc> granted = asked;
    breakCycles(granted, sizeOf(variables));
    for (int at = 0; at < sizeOf(constraints); ++at) {
      if (granted[at].tail != asked[at].tail) constraints[at].ordered = false;
    }
  }

  void index() {
    Graph& graph = component_.graph;
    for (const Vertical direction : {kDown, kUp}) {
      graph.leaving[direction] = Buckets(sizeOf(graph.vertices), sizeOf(graph.links), [&](int link) {
        return graph.links[link].end[opposite(direction)];
      });
      for (int vertex = 0; graph.hasPorts && vertex < sizeOf(graph.vertices); ++vertex)
        graph.sortLeaving(vertex, direction);
    }
    if (graph.constraints.empty()) return;
    const int layerCount = *std::max_element(component_.layerOf.begin(), component_.layerOf.end()) + 1;
    graph.constraintsOfLayer = Buckets(layerCount, sizeOf(graph.constraints),
                                       [&](int constraint) { return graph.constraints[constraint].layer; });
  }

  const Problem& problem_;
  const Ranking& ranking_;
  std::vector<int>& nextParallel_;
  std::vector<int> vertexOf_;      // for each node
  std::vector<int> linkOf_;        // for each edge
  std::vector<int> localCluster_;  // for each cluster
  std::vector<bool> grouped_;      // for each node: whether it is in a rank group
  Component component_;
};

}  // namespace

void forEachComponent(const Problem& problem, const Ranking& ranking, const Bundles& bundles,
                      Ordering& ordering, const std::function<void(const Component&)>& visit) {
  const int nodeCount = sizeOf(problem.nodes);
  const std::vector<bool>& bypasses = ordering.bypasses;
  DisjointSets components = findComponents(problem);
  const auto componentOf = [&](int node) { return bundles.buses ? 0 : components.find(node); };
  const Buckets nodesOf(nodeCount, nodeCount, componentOf);
  const Buckets edgesOf(nodeCount, sizeOf(problem.edges), [&](int index) {
    const Edge& edge = problem.edges[index];
    const bool inColumn = bundles.isBranch(index) && std::abs(ranking.spanOf(edge)) > 1;
    return bypasses[index] || inColumn || !edge.constraint ? kNone : componentOf(edge.tail.node);
  });
  const bool fixed = ranking.fixed || std::find(bypasses.begin(), bypasses.end(), true) != bypasses.end();
  ordering.nextParallel.assign(problem.edges.size(), kNone);
  GraphBuilder builder(problem, ranking, ordering.nextParallel);
  for (int index = 0; index < nodeCount; ++index) {
    if (nodesOf[index].empty()) continue;
    Component component = builder.build(nodesOf[index], edgesOf[index]);
    component.graph.layersFixed = fixed;
    component.share = static_cast<double>(nodesOf[index].size()) / nodeCount;
    visit(component);
  }
}

}  // namespace sugi::layout::order
