// The ordered layers with everything in them that takes room. Placement fills in the coordinates, and routing
// reads them.
#pragma once

#include <array>

#include "layout/order/ordering.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout {

// Indices of things that come in twos.
constexpr int kUpper = 0;
constexpr int kLower = 1;
constexpr int kLeft = 0;
constexpr int kRight = 1;
constexpr double signOf(int index) { return index == 0 ? -1 : 1; }

constexpr double kLabelGap = 4;    // between an edge and its label
constexpr double kLoopReach = 18;  // from its node, as in dot
constexpr double kTitlePad = 8;    // beside a cluster's title; half of it above and below

// Edges that run as one line for a while, since they have the same end.
enum class Trunk : std::uint8_t { None, FromUpper, ToLower };

struct Item {
  SlotKind kind = SlotKind::Node;
  Trunk trunk = Trunk::None;
  int owner = kNone;  // its node, edge or cluster
  int layer = 0;
  int cluster = kNone;  // the innermost one that it stands in
  double x = 0;
  std::array<float, 2> across{};  // how far it reaches left and right of x
  std::array<float, 2> along{};   // how far it reaches up and down from the layer's middle

  [[nodiscard]] bool isWall() const { return kind == SlotKind::LeftWall || kind == SlotKind::RightWall; }
};

struct Layer {
  double y = 0;
  double steps = 1;                // rank separations above it
  std::array<double, 2> band{};    // how far its nodes, labels and arches reach up and down
  std::array<double, 2> extent{};  // the same with the clusters that start or end here
};

// One part's items in one layer.
struct ItemRow {
  int layer = 0;
  int first = 0;
  int end = 0;
};

enum class Course : std::uint8_t {
  Through,  // down through the layers
  Bypass,   // round the drawing
  Level,    // straight to a neighbour in its layer
  Arch,     // over or under its layer
  Loop,
};

struct EdgePlan {
  Course course = Course::Through;
  bool reversed = false;  // the head comes first: it is above the tail, or left of it in one layer
  bool under = false;     // of an arch
  bool plain = true;      // neither end has a port or a compass point
  int firstStep = 0;      // its range of Grid::steps
  int stepCount = 0;
  int labelItem = kNone;
  float offset = 0;              // of a level edge from the middle, of an arch or a loop from its node
  float spread = 0;              // half the distance between a loop's ends
  std::array<float, 2> rings{};  // for its first and last end, how far out it runs if it must turn
};

struct ClusterPlan {
  std::array<std::array<int, 2>, 2> walls{{{kNone, kNone}, {kNone, kNone}}};  // in its top and bottom row
  std::array<int, 2> titlePosts{kNone, kNone};  // the items between which a title above or below has room
  std::array<double, 2> along{};                // up from its first layer and down from its last
  Box box;
  Box title;

  [[nodiscard]] bool isDrawn() const { return walls[kUpper][kLeft] != kNone; }
};

struct Grid {
  std::vector<Item> items;  // row by row
  std::vector<ItemRow> rows;
  std::vector<int> partStarts;  // into rows, with an end
  std::vector<Layer> layers;
  std::vector<int> itemOf;  // for each node
  std::vector<EdgePlan> edges;
  std::vector<ClusterPlan> clusters;
  std::vector<float> loopLabels;  // for each node, the height of the tallest; empty without loops
  std::vector<float> archReach;   // for each item, up then down; empty without arches

  // The items of each edge that goes through layers, from the top. Step s also names the piece from s to s
  // + 1.
  std::vector<int> steps;
  std::vector<int> edgeOfStep;
  std::array<Buckets, 2> pieces;  // for each item, those above and below it

  [[nodiscard]] int farItem(int piece, int side) const { return steps[side == kUpper ? piece : piece + 1]; }
  [[nodiscard]] Point centreOf(int item) const { return {items[item].x, layers[items[item].layer].y}; }

  // The label of a level edge lies between this item and the next, outside the clusters of just one end.
  [[nodiscard]] int beforeLevelLabel(int left, int right) const {
    int before = left;
    for (int item = left + 1; item < right; ++item) {
      if (items[item].kind == SlotKind::RightWall) before = item;
    }
    return before;
  }

  [[nodiscard]] int layerOfWalls(int cluster, int side) const {
    return items[clusters[cluster].walls[side][kLeft]].layer;
  }
};

// The first (0) or last (1) end of an edge in the order of its plan.
inline const End& endOf(const Edge& edge, const EdgePlan& plan, int index) {
  return (index == 0) == plan.reversed ? edge.head : edge.tail;
}

// Edges that are to run as one line wherever they pass a layer together, whatever stands between them.
struct Trunks {
  std::vector<int> ofEdge;
  std::vector<Trunk> kinds;  // for each trunk; None if it is one edge alone
};

// Gives parallel edges a passage each, and edge labels an item, in a layer of their own where needed.
// Without `trunks`, only Settings::concentrate joins edges, and only those that pass side by side.
Grid buildGrid(const Problem& problem, const Arrangement& arrangement, const Trunks* trunks = nullptr);

}  // namespace sugi::layout
