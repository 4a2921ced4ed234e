// Makes the graph that crossing reduction works on from one part of the problem.
#pragma once

#include "layout/order/graph.hpp"
#include "layout/rank/ranking.hpp"

namespace sugi::layout::order {

struct Part {
  Graph graph;
  std::vector<int> layerOf;  // for each vertex, counted from the part's first layer
  int firstLayer = 0;
};

class GraphBuilder {
 public:
  // Edges that become one link are chained in `nextParallel`.
  GraphBuilder(const Problem& problem, const Ranking& ranking, std::vector<int>& nextParallel);

  Part build(std::span<const int> nodes, std::span<const int> edges);

 private:
  void addNodes(std::span<const int> nodes);
  void addClusters();
  void addWalls(int cluster, int owner, int top, int bottom);
  void addEdges(std::span<const int> edges);
  [[nodiscard]] Link linkFor(int edge) const;
  void addFlatEdge(const Edge& edge);
  void addOrderings(std::span<const int> edges);
  void index();

  const Problem& problem_;
  const Ranking& ranking_;
  std::vector<int>& nextParallel_;
  std::vector<int> vertexOf_;      // for each node
  std::vector<int> linkOf_;        // for each edge
  std::vector<int> localCluster_;  // for each cluster
  std::vector<bool> grouped_;      // for each node: whether it is in a rank group
  Part part_;
};

}  // namespace sugi::layout::order
