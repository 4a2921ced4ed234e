// The problem of x coordinates, bare: rows of vertices in a fixed order, least distances, and attractions.
#pragma once

#include "base/cancellation.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout {

// Edges are calm where they have slack, so a dummy gets more room than the router will keep free.
constexpr double kDummyToBox = 24.0 / 18;  // as shares of the separation between nodes
constexpr double kDummyToDummy = 21.0 / 18;
constexpr double kPassingAttraction = 4.5;  // between two dummies of an edge, against 1 from a node

// What a width limit asks of the x coordinates.
struct PlaceOptions {
  double frame = 0;        // the width to keep within if the rows allow; 0: any
  double edgeSpacing = 1;  // scales the room of dummies, down to what the router needs at least
  bool growsGaps = true;   // between ranks, for the edges that run through them
};

inline double spacing(double nodeSeparation, bool leftIsBox, bool rightIsBox) {
  if (leftIsBox && rightIsBox) return nodeSeparation;
  return std::clamp(nodeSeparation, 9.0, 24.0) * (leftIsBox || rightIsBox ? kDummyToBox : kDummyToDummy);
}

// Draws x[to] - x[from] towards `offset`.
struct Attraction {
  int from = 0;
  int to = 0;
  double offset = 0;
  double weight = 0;
  bool rigid = false;  // once it is met, its vertices move as one
};

// x[right] - x[left] is at least `distance`, and each point of it costs `squeeze`.
struct Separation {
  int left = 0;
  int right = 0;
  double distance = 0;
  double squeeze = 0;
};

struct XConstraints {
  std::vector<double> gaps;  // for each vertex, from the one before it, or from the start of its row
  std::vector<int> rowStarts{0};
  std::vector<double> rowEnds;  // for each row, from its last vertex to its end
  std::vector<Attraction> attractions;
  std::vector<int>
      links;  // the attractions along chains of nodes, or along columns, where even a small miss shows
  std::vector<Separation> separations;
  std::vector<std::pair<int, int>> equalities;  // a vertex, and an earlier one whose x it shares
  double frame = 0;                             // the width to keep within if the rows allow; 0: any
  bool straight = false;  // exactly straight runs are worth solving a large problem exactly

  void endRow(double lastExtent) {
    rowStarts.push_back(sizeOf(gaps));
    rowEnds.push_back(lastExtent);
  }
};

// Short edges by sweeps over the rows, in linear time. Keeps the gaps, but not separations and equalities.
std::vector<double> sweptPositions(const XConstraints& constraints, int sweeps, Cancellation& cancellation);

}  // namespace sugi::layout
