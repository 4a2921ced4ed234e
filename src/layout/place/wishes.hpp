// States what one part of the grid asks of its x coordinates.
#pragma once

#include "layout/grid/grid.hpp"
#include "layout/place/lineup.hpp"

namespace sugi::layout::place {

class Wishes {
 public:
  // `roominess` scales the room of passages, from 1 down to what the router needs at least.
  Wishes(const Problem& problem, Grid& grid, double roominess);

  // The lineup's items are the part's, counted from its first. Also chooses where cluster titles get room.
  Lineup ofPart(int part);

  // The least distance between the x of two items that are neighbours in a layer.
  [[nodiscard]] double gapBetween(const Item& left, const Item& right) const;

 private:
  [[nodiscard]] double clearance(const Item& left, const Item& right) const;
  [[nodiscard]] double insideMargin(int cluster, int side) const;
  [[nodiscard]] double portOf(int piece, int side) const;
  [[nodiscard]] double packedDistance(int left, int right) const;
  [[nodiscard]] double roughX(int item) const;
  void addRows(int part);
  void discountLabels(int part);
  void addPiece(int piece);
  void addFan(int item, int side);
  void addFlat(int edge);
  void addCluster(int cluster);
  void addTitle(int cluster, int side);

  const Problem& problem_;
  Grid& grid_;
  double roominess_;
  Buckets flatsFrom_;  // for each node
  Lineup lineup_;
  int base_ = 0;                  // the part's first item
  std::vector<double> packed_;    // sums of the gaps
  std::vector<double> contents_;  // for each cluster, how wide what it holds is at least
  std::vector<std::array<int, 2>> lastWalls_;
};

}  // namespace sugi::layout::place
