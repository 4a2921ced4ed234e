// Orders each layer from left to right, for few crossings. Loose parts are ordered each alone.
// Ensures: clusters are contiguous and never cross each other; ordered edges and edges within a layer run as
// the author asked, unless those demands contradict each other.
#pragma once

#include "layout/rank/ranking.hpp"

namespace sugi::layout {

enum class SlotKind : std::uint8_t { Node, Passage, Label, LeftWall, RightWall };

// A place in a row, for a node, for parallel edges that pass (named by the first), or for a cluster's side.
struct Slot {
  SlotKind kind = SlotKind::Node;
  int owner = kNone;
};

struct Arrangement {
  struct Part {
    int firstLayer = 0;
    int firstRow = 0;  // it has one row in each layer from there on, until the next part's
  };

  std::vector<int> layerOf;   // for each node
  std::vector<double> steps;  // as in Ranking
  std::vector<Slot> slots;
  std::vector<int> rowStarts{0};
  std::vector<Part> parts;  // and one more, which marks the end

  std::vector<int> nextParallel;  // for each edge, the next that shares its slots
  std::vector<bool> bypasses;     // the edges that are too long to get slots, and go round the drawing
};

Arrangement orderLayers(const Problem& problem, const Ranking& ranking, const Hooks& hooks);

namespace order {
struct Order;
struct Part;
}  // namespace order

// Finds the order of one part, which is the given share of the whole problem.
using PartOrderer = std::function<order::Order(const order::Part& part, double share)>;

// The same with another method. One that is cheaper than the search can afford a multiple of the passages.
Arrangement orderLayersBy(const Problem& problem, const Ranking& ranking, const PartOrderer& orderPart,
                          int passageFactor = 1);

}  // namespace sugi::layout
