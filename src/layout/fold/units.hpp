// The graph as folding sees it: units that each go into one row, and the arcs that order them.
#pragma once

#include "layout/bundle/bundles.hpp"
#include "layout/rank/constraints.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout {

// The room that each node needs in its row, with its loops, its edges' labels and the space beside it.
std::vector<double> nodeRooms(const Problem& problem, const Ranking& ranking, const Bundles& bundles);

// A unit is a node or a rank group, and has the number of its first node. The other numbers are unused.
struct Units {
  Units(const Problem& problem, std::span<const double> rooms);

  [[nodiscard]] int count() const { return sizeOf(ofNode); }
  [[nodiscard]] bool exists(int unit) const { return ofNode[unit] == unit; }

  std::vector<int> ofNode;
  std::vector<double> widths;
  std::vector<int> boxOf;  // the outermost cluster, or kNone
  int boxCount = 0;
  std::vector<Arc> arcs;
  Buckets entering;
  Buckets leaving;
  Buckets ends;            // of the edges to other units: twice the edge, plus one for its head
  std::vector<int> order;  // topological
};

// When each unit should get its turn, in rows of the given width. Families stay together and small ones come
// first, so that edges are short and few bundles are under way at once; long chains start in time.
std::vector<double> turnsOf(const Problem& problem, const Units& units, double rowWidth);

}  // namespace sugi::layout
