// One connected component of the problem, as crossing reduction sees it.
#pragma once

#include "layout/order/ordering.hpp"
#include "layout/support/cluster_tree.hpp"

namespace sugi::layout::order {

// Two links that cross cost the product of their weights. Leaving a cluster through its side thus costs
// as much as a crossing, and cutting through a cluster is dearer.
constexpr int kEdgeWeight = 3;
constexpr int kBorderWeight = 3;
constexpr int kInvisibleWeight = 1;
constexpr int kCrossingCost = kEdgeWeight * kEdgeWeight;
constexpr int kTrespassWeight = 2 * kEdgeWeight;  // for each layer in which a link is in a foreign cluster

struct LayerRange {
  int first = 0;
  int last = 0;

  [[nodiscard]] bool holds(int layer) const { return first <= layer && layer <= last; }
};

// A cluster has two borders in each layer that needs them; the right one's index follows the left one's.
struct Vertex {
  EntryKind kind = EntryKind::Node;
  bool keepsLayer = false;
  bool immovable = false;    // only sorting may move it
  bool ordersLinks = false;  // the author has fixed the order of those that leave it, or reach it
  int owner = kNone;         // the problem's node or cluster
  int cluster = kNone;       // in Graph::clusters; a border's is the one that it bounds
  double width = 0;
  // Of a border. They differ from its cluster's parent, and from its cluster, where borders are left out.
  int around = kNone;  // the next cluster outwards that has borders in this layer
  int within = kNone;  // the innermost cluster before the next borders inwards

  [[nodiscard]] bool isNode() const { return kind == EntryKind::Node; }
};

// Parallel edges, or a segment of a border. Both arrays are indexed by the direction in which that end lies.
struct Link {
  Both<Vertical, int> end{};
  Both<Vertical, int> port{};  // offsets along the layer
  int weight = 0;
  int spanWeight = 0;  // the edges' own weights, which price its span
  int minLength = 1;
  int edge = kNone;              // the first of them
  bool ordered = false;          // one of its dummies is in a constraint
  Both<Vertical, bool> turns{};  // that end leaves backwards, and comes round the left or right of its node
};

// In a row, a vertex stands for itself and ~link for the place where a link passes the layer.
using Entry = int;
using Row = std::vector<Entry>;
constexpr bool isVertex(Entry entry) { return entry >= 0; }

// Two entries of a layer that belong together: the ends of an edge within it, or of ordered edges.
struct InLayerConstraint {
  int layer = 0;
  Entry left = 0;
  Entry right = 0;
  bool ordered = false;  // left must come before right
  int weight = 0;        // of what is drawn between them
};

struct Graph {
  std::vector<Vertex> vertices;
  std::vector<Link> links;
  Both<Vertical, Buckets> leaving;  // a vertex's links in each direction, by port and then in input order
  ClusterTree clusters;
  std::vector<LayerRange> layersOfCluster;
  std::vector<Lanes> laneKinds;  // for each cluster
  bool hasSwimlanes = false;     // which stand in the order of their numbers
  std::vector<InLayerConstraint> constraints;
  Buckets constraintsOfLayer;  // only if there are constraints, and then layers are never added or dropped
  bool hasPorts = false;
  bool layersFixed = false;
  double separation = 0;  // between nodes

  [[nodiscard]] int degree(int vertex) const {
    return sizeOf(leaving[kDown][vertex]) + sizeOf(leaving[kUp][vertex]);
  }

  [[nodiscard]] EntryKind kindOf(Entry entry) const {
    return isVertex(entry) ? vertices[entry].kind : EntryKind::Dummy;
  }
  [[nodiscard]] bool isBorder(Entry entry) const { return isVertex(entry) && !vertices[entry].isNode(); }

  // Of one end of a link, from the middle of its node.
  [[nodiscard]] double offsetOf(int link, Vertical side) const {
    if (!hasPorts) return 0;
    const double half = vertices[links[link].end[side]].width / 2;
    return std::clamp<double>(links[link].port[side], -half, half);
  }

  // After a port has changed.
  void sortLeaving(int vertex, Vertical direction) {
    sortBy(leaving[direction].edit(vertex), [&](int link) {
      return std::pair{links[link].port[opposite(direction)], link};
    });
  }

  // Nothing tells left from right.
  [[nodiscard]] bool isSymmetric() const { return !hasPorts && constraints.empty() && !hasSwimlanes; }

  // The cluster that a vertex is in, or the innermost that holds both ends of a link.
  [[nodiscard]] int homeOf(Entry entry) const {
    if (isVertex(entry)) return vertices[entry].cluster;
    return clusters.common(vertices[links[~entry].end[kUp]].cluster,
                           vertices[links[~entry].end[kDown]].cluster);
  }

  [[nodiscard]] bool mayEnter(const Link& link, int cluster) const {
    return (cluster != kNone && laneKinds[cluster] != Lanes::None) ||
           clusters.holds(cluster, vertices[link.end[kUp]].cluster) ||
           clusters.holds(cluster, vertices[link.end[kDown]].cluster);
  }

  // The cluster right of an entry, given the one left of it.
  [[nodiscard]] int clusterAfter(Entry entry, int before) const {
    if (!isBorder(entry)) return before;
    const Vertex& border = vertices[entry];
    return border.kind == EntryKind::LeftBorder ? border.within : clusters.parent(border.cluster);
  }
};

struct Order {
  std::vector<Row> rows;
  std::vector<int> layerOf;  // for each vertex

  [[nodiscard]] int spanOf(const Link& link) const {
    return layerOf[link.end[kDown]] - layerOf[link.end[kUp]];
  }

  [[nodiscard]] int entryCount() const {
    int count = 0;
    for (const Row& row : rows) count += sizeOf(row);
    return count;
  }

  void mirror(const Graph& graph) {
    for (Row& row : rows) {
      std::reverse(row.begin(), row.end());
      if (graph.clusters.size() == 0) continue;
      for (Entry& entry : row) {
        if (graph.isBorder(entry)) entry += graph.kindOf(entry) == EntryKind::LeftBorder ? 1 : -1;
      }
    }
  }

  // Those that all vertices have moved out of, as far as the links' minimum lengths allow.
  void dropEmptyLayers(const Graph& graph) {
    if (graph.layersFixed || graph.clusters.size() > 0 || !graph.constraints.empty()) return;
    std::vector<int> slack;
    for (const Link& link : graph.links) slack.push_back(spanOf(link) - link.minLength);
    const auto isNeedless = [&](Entry entry) { return !isVertex(entry) && slack[~entry] > 0; };
    std::vector<int> renumbered;
    int kept = 0;
    for (Row& row : rows) {
      renumbered.push_back(kept);
      if (std::all_of(row.begin(), row.end(), isNeedless)) {
        for (const Entry entry : row) --slack[~entry];
      } else {
        rows[kept++].swap(row);
      }
    }
    rows.resize(kept);
    for (int& layer : layerOf) layer = renumbered[layer];
  }
};

}  // namespace sugi::layout::order
