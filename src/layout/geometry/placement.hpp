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
    return !clusters[cluster].lane && !contains(box, nodes[edge.tail.node]) &&
           !contains(box, nodes[edge.head.node]);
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
