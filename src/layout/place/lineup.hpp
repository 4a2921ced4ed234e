// The problem of x coordinates, bare: rows of items in a fixed order, least distances, and wishes.
#pragma once

#include <algorithm>
#include <vector>

#include "layout/support/buckets.hpp"

namespace sugi::layout::place {

// Edges are calm where they have slack, so a passage gets more room than the router will keep free.
constexpr double kPassageToBox = 24.0 / 18;  // as shares of the separation between nodes
constexpr double kPassageToPassage = 20.0 / 18;
constexpr double kPassingPull = 3;  // between two passages of an edge; one from a node pulls with 1

inline double spacing(double nodeSeparation, bool leftIsBox, bool rightIsBox) {
  if (leftIsBox && rightIsBox) return nodeSeparation;
  return std::clamp(nodeSeparation, 9.0, 24.0) *
         (leftIsBox || rightIsBox ? kPassageToBox : kPassageToPassage);
}

// The wish that x[to] - x[from] be `offset`.
struct Pull {
  int from = 0;
  int to = 0;
  double offset = 0;
  double weight = 0;
  bool rigid = false;  // once it is met, its items move as one
};

// x[right] - x[left] is at least `distance`, and each point of it costs `squeeze`.
struct Spacer {
  int left = 0;
  int right = 0;
  double distance = 0;
  double squeeze = 0;
};

struct Lineup {
  std::vector<double> gaps;  // for each item, from the one before it, or from the start of its row
  std::vector<int> rowStarts{0};
  std::vector<double> rowEnds;  // for each row, from its last item to its end
  std::vector<Pull> pulls;
  std::vector<Spacer> spacers;
  std::vector<std::pair<int, int>> ties;  // an item, and an earlier one whose x it shares
  double frame = 0;                       // the width to keep within if the rows allow; 0: any
  bool straight = false;                  // exactly straight runs are worth solving a large problem exactly

  void endRow(double lastExtent) {
    rowStarts.push_back(sizeOf(gaps));
    rowEnds.push_back(lastExtent);
  }
};

// Short edges by sweeps over the rows, in linear time. Keeps the gaps, but not spacers and ties.
std::vector<double> sweptPositions(const Lineup& lineup, int sweeps);

// Keeps all constraints. Small problems are solved exactly, so that what can be straight is straight.
std::vector<double> positions(const Lineup& lineup);

}  // namespace sugi::layout::place
