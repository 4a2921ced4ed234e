// Where things would lie in today's layers, going by the earlier drawing.
#pragma once

#include "layout/rank/ranking.hpp"

namespace sugi::layout {

class PreviousPositions {
 public:
  PreviousPositions(const Problem& problem, const PreviousLayout& previous, const Ranking& ranking);

  // A new node lies among its neighbours, and a new component on the far right.
  [[nodiscard]] double nodeX(int node) const { return xs_[node]; }

  // Along the earlier route if there is one, else along a straight line.
  [[nodiscard]] double edgeX(int edge, int layer) const;

  // It is old, and still in the row that it was in.
  [[nodiscard]] bool stays(int node) const { return stays_[node]; }
  [[nodiscard]] bool keepsRoute(int edge) const;

  // Where no routes are known, only the edges of new nodes are.
  [[nodiscard]] bool isNew(int edge) const;

 private:
  void findRows();
  void placeNewNodes();

  const Problem& problem_;
  const PreviousLayout& previous_;
  const Ranking& ranking_;
  std::vector<double> xs_;
  std::vector<bool> stays_;

  // For each component, its layers that have old nodes, with the earlier y of most of those.
  std::vector<int> componentOf_;
  std::vector<std::vector<std::pair<int, double>>> rows_;
};

}  // namespace sugi::layout
