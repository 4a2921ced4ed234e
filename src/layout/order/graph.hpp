// One connected part of the problem, as crossing reduction sees it.
#pragma once

#include <array>

#include "layout/problem.hpp"
#include "layout/support/buckets.hpp"
#include "layout/support/cluster_tree.hpp"

namespace sugi::layout::order {

// Directions index arrays; the opposite of one is 1 - direction.
constexpr int kDown = 0;
constexpr int kUp = 1;
constexpr int stepOf(int direction) { return direction == kDown ? 1 : -1; }

// Two links that cross cost the product of their weights. Leaving a cluster through its side is thus cheaper
// than a crossing, and cutting through a cluster is dearer.
constexpr int kEdgeWeight = 3;
constexpr int kWallWeight = 2;
constexpr int kInvisibleWeight = 1;
constexpr int kCrossingCost = kEdgeWeight * kEdgeWeight;
constexpr int kTrespassWeight = 2 * kEdgeWeight;  // for each layer in which a link is in a foreign cluster

enum class Role : std::uint8_t { Node, LeftWall, RightWall };

// A cluster has two walls in each of its layers; the right one's index follows the left one's.
struct Vertex {
  Role role = Role::Node;
  bool keepsLayer = false;
  bool pinned = false;  // only sorting may move it
  int owner = kNone;    // the problem's node or cluster
  int cluster = kNone;  // in Graph::clusters; a wall's is the one that it bounds
  double width = 0;
};

// Parallel edges, or a piece of a wall. Both arrays are indexed by the direction in which that end lies.
struct Link {
  std::array<int, 2> end{};
  std::array<int, 2> port{};  // offsets along the layer
  int weight = 0;
  int pull = 0;  // the edges' own weights
  int minLength = 1;
  int edge = kNone;      // the first of them
  bool ordered = false;  // one of its passages is in a pair
};

// In a row, a vertex stands for itself and ~link for the place where a link passes the layer.
using Entry = int;
using Row = std::vector<Entry>;
constexpr bool isVertex(Entry entry) { return entry >= 0; }

// Two entries of a layer that belong together: the ends of an edge within it, or of ordered edges.
struct Pair {
  int layer = 0;
  Entry left = 0;
  Entry right = 0;
  bool ordered = false;  // left must come before right
  int weight = 0;        // of what is drawn between them
};

struct Graph {
  std::vector<Vertex> vertices;
  std::vector<Link> links;
  std::array<Buckets, 2> leaving;  // a vertex's links in each direction, by port and then in input order
  ClusterTree clusters;
  std::vector<Pair> pairs;
  Buckets pairsOfLayer;  // only if there are pairs, and then layers are never added or dropped
  bool hasPorts = false;
  bool layersFixed = false;
  double separation = 0;  // between nodes

  [[nodiscard]] int degree(int vertex) const {
    return sizeOf(leaving[kDown][vertex]) + sizeOf(leaving[kUp][vertex]);
  }

  // Nothing tells left from right.
  [[nodiscard]] bool isSymmetric() const { return !hasPorts && pairs.empty(); }

  [[nodiscard]] bool mayEnter(const Link& link, int cluster) const {
    return clusters.holds(cluster, vertices[link.end[kUp]].cluster) ||
           clusters.holds(cluster, vertices[link.end[kDown]].cluster);
  }

  // The cluster right of an entry, given the one left of it.
  [[nodiscard]] int clusterAfter(Entry entry, int before) const {
    if (!isVertex(entry) || vertices[entry].role == Role::Node) return before;
    const Vertex& wall = vertices[entry];
    return wall.role == Role::LeftWall ? wall.cluster : clusters.parent(wall.cluster);
  }
};

struct Order {
  std::vector<Row> rows;
  std::vector<int> layerOf;  // for each vertex

  [[nodiscard]] int spanOf(const Link& link) const {
    return layerOf[link.end[kDown]] - layerOf[link.end[kUp]];
  }

  void mirror(const Graph& graph) {
    for (Row& row : rows) {
      std::reverse(row.begin(), row.end());
      for (Entry& entry : row) {
        if (graph.clusters.size() == 0 || !isVertex(entry) || graph.vertices[entry].role == Role::Node)
          continue;
        entry += graph.vertices[entry].role == Role::LeftWall ? 1 : -1;
      }
    }
  }
};

}  // namespace sugi::layout::order
