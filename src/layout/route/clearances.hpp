// What each edge must keep clear of, layer by layer. Edges that pass a corner together get nested margins,
// which keep them apart and in order.
#pragma once

#include "layout/grid/grid.hpp"
#include "layout/route/taut_string.hpp"

namespace sugi::layout::route {

class Clearances {
 public:
  // Sorts each item's pieces from left to right.
  Clearances(const Problem& problem, Grid& grid);

  // Appends the gates of an edge that goes through layers, unsorted.
  void addGates(const EdgePlan& plan, std::vector<Gate>& gates) const;

 private:
  struct Beside {          // one side of an item
    int obstacle = kNone;  // the nearest
    int taller = kNone;    // if the item is an obstacle: the nearest behind it that it does not hide
    float margin = 0;      // how far the item's edges stay from the obstacle
    float swing = 0;       // from 0 to 1: how wide of the obstacle they go, since they turn round it
    float cut = 0;         // how much of that a rounded corner may take
  };

  void findObstacles(std::span<const int> layerItems, int side);
  void nestPieces(std::span<const int> layerItems, int side, int vertical);
  [[nodiscard]] double swingRound(int passage, double face, int side) const;
  [[nodiscard]] double faceOf(int obstacle, int side) const;
  [[nodiscard]] double freeHeight(int layer, int vertical) const;
  void addObstacleGates(int piece, int vertical, int side, std::vector<Gate>& gates) const;
  void addTitleGates(int piece, int vertical, std::vector<Gate>& gates) const;

  const Problem& problem_;
  const Grid& grid_;
  std::vector<std::array<Beside, 2>> besides_;  // for each item
  std::vector<std::array<float, 2>>
      depths_;  // for each piece, how far from the layer above and below it stays
  std::vector<int> scratch_;
};

}  // namespace sugi::layout::route
