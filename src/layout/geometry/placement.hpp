// Where everything but the edges is. It knows no layers. Once it is made, nothing in it moves.
#pragma once

#include "layout/result.hpp"

namespace sugi::layout {

constexpr double kLabelGap = 4;  // between an edge and its label

struct Placement {
  Axis flow = kY;            // along which the ranks follow each other
  std::vector<Point> nodes;  // their centres
  std::vector<PlacedCluster> clusters;
  std::vector<std::optional<Point>> labels;  // for each edge, the centre of the room kept for its label

  [[nodiscard]] Box boxOf(const Problem& problem, int node) const {
    return boxAround(nodes[node], problem.nodes[node].size);
  }

  // Whether an edge has no business inside a cluster.
  [[nodiscard]] bool isForeign(const Edge& edge, int cluster) const {
    const Box& box = clusters[cluster].box;
    const Point tail = nodes[edge.tail.node];
    const Point head = nodes[edge.head.node];
    if (contains(box, tail) || contains(box, head)) return false;
    // Any edge may pass through a lane, but for a loop on its border.
    return !clusters[cluster].lane || (contains(grown(box, 1), tail) && contains(grown(box, 1), head));
  }

  // The cluster at whose border an end stops, or kNone. One that holds the other end too stops nothing.
  [[nodiscard]] int clusterAt(const Edge& edge, EdgeEnd which) const {
    const int cluster = edge.end(which).cluster;
    const bool stops = cluster != kNone && clusters[cluster].drawn &&
                       !contains(clusters[cluster].box, nodes[edge.end(opposite(which)).node]);
    return stops ? cluster : kNone;
  }
};

}  // namespace sugi::layout
