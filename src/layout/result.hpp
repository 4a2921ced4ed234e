// What layout answers. The drawing spans (0, 0) to `size`, with y downwards. Arrays match the problem's.
#pragma once

#include <span>
#include <vector>

#include "layout/problem.hpp"

namespace sugi::layout {

struct PlacedNode {
  Point centre;
  Point outerLabel;  // labels are given by their centre
};

struct RoutedEdge {
  // A range of Result::points: 3n + 1 control points of n cubics, from tail to head. The curve stops short of
  // each tip by the end's arrow length. It is empty only for Routing::None.
  int firstPoint = 0;
  int pointCount = 0;
  Point tailTip;
  Point headTip;
  Point label;
  Point outerLabel;
  Point tailLabel;
  Point headLabel;
};

struct PlacedCluster {
  bool drawn = false;  // false if it holds no node, and nothing else asks for it
  Box box;
  Point title;
  bool lane = false;    // a swimlane or a band, through which any edge may pass
  Side start = kNorth;  // where the flow round it begins
  double header = 0;    // of a swimlane: the depth of the strip at its start that holds the title

  [[nodiscard]] Side sideOfLoops() const { return axisOf(start) == kY ? kEast : kNorth; }
};

enum class Conflict : std::uint8_t {
  DirectionAndRanks,  // a rank group reaches into a cluster that has its own direction
  DockAndRanks,       // or into what is docked
  DockInCluster,
  BandsAndRanks,  // rank groups contradict the order of the bands in a cluster, or in the graph
};

// A direction, dock or set of bands that was left out.
struct Concession {
  Conflict conflict{};
  int cluster = kNone;  // at most one of the two is set
  int node = kNone;
};

enum class LabelKind : std::uint8_t { Tail, Head, OfEdge, OfNode, Main, Title };

// An edge that runs behind a text which found no place free of it.
struct Cover {
  int edge = 0;
  LabelKind kind = LabelKind::Title;  // never OfNode
  int owner = 0;                      // the cluster of a title, or else an edge
};

struct Result {
  Size size;
  Direction direction{};  // the one asked for, unless the width limit turned the drawing
  bool tooWide = false;   // the width limit could not be met
  std::vector<PlacedNode> nodes;
  std::vector<RoutedEdge> edges;
  std::vector<PlacedCluster> clusters;
  std::vector<Point> points;
  std::vector<Cover> covers;
  std::vector<Concession> concessions;

  [[nodiscard]] std::span<const Point> curve(const RoutedEdge& edge) const {
    return {points.data() + edge.firstPoint, static_cast<std::size_t>(edge.pointCount)};
  }
};

}  // namespace sugi::layout
