// The edges as chains of level and upright segments, which the steps of the router improve in turn.
#pragma once

#include <vector>

#include "layout/ortho/axes.hpp"
#include "layout/result.hpp"
#include "layout/space/box_index.hpp"

namespace sugi::layout::ortho {

constexpr double kWireGap = 8;         // wanted between parallel segments
constexpr double kLabelGap = 4;        // between a label and its wire
constexpr double kThinnestBody = 0.5;  // nodes count as at least this wide and tall

// Where one end of a wire may attach.
struct Terminal {
  Box body;    // the node or cluster on whose border the wire ends
  Box target;  // the port, or the body; the end stays abreast of it
  Box window;  // the part of the target that it may aim at; a point if the author fixed the end
  std::array<bool, 4> open{};  // by side
  bool flatSided = true;       // else the end looks best in the middle of a side
  int cluster = kNone;         // that the body is
  double stub = 0;             // the straight run that the end needs
  Side side = kSouth;          // the one in use

  [[nodiscard]] Interval rangeOn(Side which) const { return extent(window, other(axisOf(which))); }
  [[nodiscard]] Interval range() const { return rangeOn(side); }
  [[nodiscard]] double border() const { return borderOf(body, side); }
  [[nodiscard]] bool isPinned() const { return width(window) == 0 && height(window) == 0; }
};

// Segment i joins corners i and i + 1. Segments take turns to be level and upright.
struct Wire {
  Terminal tail;
  Terminal head;
  std::vector<Point> corners;
  bool faulty = false;    // it runs through something
  bool labelled = false;  // its label lies beside it

  [[nodiscard]] int segmentCount() const { return sizeOf(corners) - 1; }
  [[nodiscard]] Axis runOf(int i) const { return i % 2 == 0 ? axisOf(tail.side) : other(axisOf(tail.side)); }
  [[nodiscard]] Box boxOf(int i) const { return spanned(corners[i], corners[i + 1]); }
  [[nodiscard]] Interval spanOf(int i) const { return extent(boxOf(i), runOf(i)); }

  // The coordinate that is the same all along a segment.
  [[nodiscard]] double levelOf(int i) const { return coordinate(corners[i], other(runOf(i))); }

  void setLevel(int i, double level) {
    coordinate(corners[i], other(runOf(i))) = coordinate(corners[i + 1], other(runOf(i))) = level;
  }

  // Where the segments before and after an inner one lie.
  [[nodiscard]] Interval neighboursOf(int i) const {
    const Axis axis = other(runOf(i));
    return fromTo(coordinate(corners[i - 1], axis), coordinate(corners[i + 2], axis));
  }

  // The segment that a label lies beside.
  [[nodiscard]] int carrierOf(const Box& label) const;
};

// Appends a corner, and drops those that it makes needless.
void extend(std::vector<Point>& corners, Point next);

void dropNeedlessCorners(Wire& wire);

struct Wiring {
  // Sets up the terminals; the wires have no corners yet.
  Wiring(const Problem& asked, Result& drawing);

  const Problem& problem;
  Result& result;
  Axis direction;
  std::vector<Wire> wires;  // by edge

  [[nodiscard]] int count() const { return sizeOf(wires); }
  [[nodiscard]] bool isVisible(int e) const { return problem.edges[e].visible; }
  [[nodiscard]] bool isLoop(int e) const { return problem.edges[e].tail.node == problem.edges[e].head.node; }
  [[nodiscard]] bool hasLabel(int e) const { return wires[e].labelled; }
  [[nodiscard]] Box labelOf(int e) const { return boxAround(result.edges[e].label, problem.edges[e].label); }

  // Whether an edge has no business inside a cluster.
  [[nodiscard]] bool isForeign(int e, int cluster) const;
};

// The side of the first box that faces the second, if they lie apart along the axis.
std::optional<Side> facingSide(const Box& from, const Box& to, Axis axis);

}  // namespace sugi::layout::ortho
