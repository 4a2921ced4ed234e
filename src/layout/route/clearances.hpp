// What each edge must keep clear of, layer by layer. Edges that pass a corner together get nested margins,
// which keep them apart and in order.
#pragma once

#include "layout/grid/grid.hpp"
#include "layout/route/taut_string.hpp"

namespace sugi::layout::route {

constexpr double kSideMargin = 6;    // of the edge nearest to an obstacle
constexpr double kSideStep = 11;     // between edges in one gap
constexpr double kEndMargin = 5;     // above and below an obstacle
constexpr double kLabelInset = 2.5;  // text does not fill the height of its box

// The free height between a layer and the next one above or below it.
double freeHeight(const Grid& grid, int layer, int vertical);

// The items of all parts, from left to right.
Buckets itemsByLayer(const Grid& grid);

class Clearances {
 public:
  // Sorts each item's pieces from left to right.
  Clearances(const Problem& problem, Grid& grid);

  // Appends the gates of an edge that goes through layers, unsorted.
  void addGates(const EdgePlan& plan, std::vector<Gate>& gates) const;

 private:
  struct Beside {                  // one side of an item
    double post = 0;               // the x that the item's edges stay within; far away without an obstacle
    int obstacle = kNone;          // the nearest
    int behind = kNone;            // the nearest behind that one which it does not hide
    int taller = kNone;            // the same for the item itself, if it is an obstacle
    std::array<float, 2> reach{};  // of the obstacle, up and down
    float swing = 0;  // from 0 to 1: how wide of the obstacle the edges go, since they turn round it
    float cut = 0;    // how much of their margin a rounded corner may take
  };

  void findObstacles(std::span<const int> layerItems, int side);
  void nestPieces(std::span<const int> layerItems, int side, int vertical);
  [[nodiscard]] double swingRound(int passage, double face, int side) const;
  [[nodiscard]] double faceOf(int obstacle, int side) const;
  void addObstacleGates(int piece, int vertical, std::vector<Gate>& gates) const;
  void addTallerGates(const Beside& beside, int vertical, int side, Gate nearest,
                      std::vector<Gate>& gates) const;
  void addTitleGates(int piece, int vertical, std::vector<Gate>& gates) const;

  const Problem& problem_;
  const Grid& grid_;
  std::vector<std::array<Beside, 2>> besides_;  // for each item
  std::vector<std::array<float, 2>> depths_;  // for each piece, its distance from the layers above and below
  std::vector<std::array<double, 2>> ends_;   // for each layer, the margin above and below its obstacles
  std::vector<int> scratch_;
};

}  // namespace sugi::layout::route
