// The y of each layer, and the boxes and titles of the clusters. Requires the x of each item.
#pragma once

#include "layout/grid/grid.hpp"

namespace sugi::layout::place {

class Heights {
 public:
  Heights(const Problem& problem, Grid& grid);

  void spaceLayers();

  // Layers may be moved further apart before this.
  void finishClusters();

 private:
  struct Stretch {  // of a cluster's side
    double top;
    double bottom;
  };

  [[nodiscard]] double reachOf(int item, int side) const;
  [[nodiscard]] bool hasSideTitle(int cluster) const;
  [[nodiscard]] std::vector<Stretch> freeStretches(int cluster) const;
  [[nodiscard]] std::vector<std::array<double, 2>> endLabelDepths() const;
  [[nodiscard]] std::array<double, 2> betweenEdges(int cluster, int side, double y) const;
  void findWallCrossings();
  void measureBands();
  void measureCluster(int cluster);
  void stackLayers();
  void placeTitle(int cluster);

  const Problem& problem_;
  Grid& grid_;
  // For each cluster, the layers below which an edge crosses its title's side.
  std::vector<std::vector<int>> crossedBelow_;
};

}  // namespace sugi::layout::place
