// What each edge must keep clear of, layer by layer. Edges that pass a corner together get nested margins,
// which keep them apart and in order.
#pragma once

#include "layout/geometry/funnel.hpp"
#include "layout/layered/layered_graph.hpp"

namespace sugi::layout::route {

class Portals {
 public:
  Portals(const LayeredGraph& graph, Cancellation& cancellation);

  // Appends the portals of an edge that goes through layers, unsorted.
  void addPortals(const LayeredEdge& layered, std::vector<Portal>& portals) const;

 private:
  struct Beside {                   // one side of a vertex
    double post = 0;                // the x that the vertex's edges stay within; far away without an obstacle
    int obstacle = kNone;           // the nearest
    int behind = kNone;             // the nearest behind that one which it does not hide
    int taller = kNone;             // the same for the vertex itself, if it is an obstacle
    Both<Vertical, float> reach{};  // of the obstacle, up and down
    float swing = 0;      // from 0 to 1: how wide of the obstacle the edges go, since they turn round it
    float clearance = 0;  // that a rounded corner keeps from the obstacle
    float cut = 0;        // how much of their margin a rounded corner may take
  };

  void shareWidth(std::span<const int> layerVertices);
  void findObstacles(std::span<const int> layerVertices, Horizontal side);
  void nestSegments(std::span<const int> layerVertices, Horizontal side, Vertical vertical);
  [[nodiscard]] double swingRound(int dummy, double face, Horizontal side) const;
  [[nodiscard]] double faceOf(int obstacle, Horizontal side) const;
  void addObstaclePortals(int segment, Vertical vertical, std::vector<Portal>& portals) const;
  void addTallerPortals(const Beside& beside, Vertical vertical, Horizontal side, Portal nearest,
                        std::vector<Portal>& portals) const;

  const LayeredGraph& graph_;
  std::vector<Both<Horizontal, Beside>> besides_;  // for each vertex
  std::vector<Both<Vertical, float>> depths_;      // for each segment, its distance from the layers beside it
  std::vector<Both<Vertical, double>> ends_;       // for each layer, the margin above and below its obstacles
  struct Lane {
    double x;  // that neither side's post may pass
    double pitch;
  };
  std::vector<Lane> lanes_;  // for the vertices of one layer
  std::vector<int> scratch_;
};

}  // namespace sugi::layout::route
