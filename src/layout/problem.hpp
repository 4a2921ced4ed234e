// What layout is asked: boxes, the edges between them, and constraints. Pure geometry, in points.
// Sizes, ports and sides are as they appear in the finished picture, whatever the direction.
// Every number must be finite, and no size negative.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/geometry.hpp"
#include "base/index.hpp"
#include "layout/sides.hpp"

namespace sugi::layout {

enum class Direction : std::uint8_t { TopToBottom, BottomToTop, LeftToRight, RightToLeft };
enum class Routing : std::uint8_t { Spline, Polyline, Line, Curved, Ortho, None };
enum class Outline : std::uint8_t { Box, Ellipse, Polygon };
enum class EdgeOrder : std::uint8_t { Free, Out, In };
enum class RankKind : std::uint8_t { Same, Min, Max, Source, Sink };
// What the clusters directly in a cluster, or in the graph, are. They follow each other as they are numbered.
enum class Lanes : std::uint8_t {
  None,
  Along,   // swimlanes: side by side, of one length, with their titles at the start of the flow
  Across,  // bands: one after the other along the flow, of one breadth
};
enum class Align : std::uint8_t { Left, Centre, Right };

// Any lets layout choose the side; Centre aims at the middle.
enum class Compass : std::uint8_t { Any, N, NE, E, SE, S, SW, W, NW, Centre };

struct Node {
  Size size;
  Outline outline = Outline::Box;  // where edges stop
  EdgeOrder ordering = EdgeOrder::Free;
  int firstCorner = 0;  // a polygon's range of Problem::corners
  int cornerCount = 0;
  int cluster = kNone;           // the innermost one
  int group = kNone;             // edges within a group run straight
  Size outerLabel;               // empty: none
  std::optional<Box> table;      // round all ports, relative to the centre; none: the node's own box
  std::optional<Point> earlier;  // the centre in an earlier drawing that this one should resemble
  Compass dock = Compass::Any;   // lay it out alone, at that side or corner; only outside all clusters
  bool standIn =
      false;  // it stands for its cluster: ends at it stop at the border, and rank the cluster as a whole
};

struct End {
  int node = 0;
  std::optional<Box> port;  // a field or cell, relative to the node's centre
  Compass compass = Compass::Any;
  bool clip = true;    // false: run on to the centre of the node or port
  bool whole = false;  // ranks all of `cluster`; arrange() sets it for an end at a stand-in
  int cluster =
      kNone;           // stop at the border of this cluster, which holds the node, and may hold the other end
  int shared = kNone;  // ends at one node with the same number meet in one point
  double arrow = 0;    // length to leave free for an arrowhead
  Size label;          // empty: none
};

struct Edge {
  End tail;
  End head;
  int weight = 1;          // 0 or more
  int minLength = 1;       // in ranks, 0 or more
  int look = 0;            // only edges that look the same may run as one bundle
  bool constraint = true;  // false makes it an overlay: it moves nothing, and is routed last
  bool visible = true;     // an invisible edge shapes the layout, but may be crossed freely
  double radius = 0;       // of the bends of an orthogonal route
  Size label;              // gets room of its own; empty: none
  Size outerLabel;         // placed afterwards where there is room; empty: none

  // Where the author wants the end labels: degrees from the edge, and a multiple of 10 points from the end.
  std::optional<double> labelAngle;
  std::optional<double> labelDistance;

  std::span<const Point> earlier;  // its 3n + 1 control points in the earlier drawing; empty: not known

  [[nodiscard]] const End& end(EdgeEnd which) const { return which == kFirst ? tail : head; }
  [[nodiscard]] bool isLoop() const { return tail.node == head.node; }
  [[nodiscard]] bool isOverlay() const { return !constraint && !isLoop(); }
};

struct Cluster {
  int parent = kNone;  // parents come before their children
  double margin = 8;
  Size title;  // of the text alone; empty: none
  Side titleSide = kNorth;
  Align titleAlign = Align::Centre;    // along that side
  Lanes lanes = Lanes::None;           // of the clusters in it
  std::optional<Direction> direction;  // of what it holds; none: as around it
  Compass dock = Compass::Any;         // as for a node
  Size least;                          // if this is not empty, the cluster is drawn even without a node
  int nodesBefore = 0;                 // its place among the nodes, if it has none of its own
  Size loops;  // room beside it for edges from its border to its border; arrange() sets it

  [[nodiscard]] bool hasTitleOn(Side side) const { return !isEmpty(title) && titleSide == side; }
  [[nodiscard]] bool hasSideTitle() const { return hasTitleOn(kWest) || hasTitleOn(kEast); }
  [[nodiscard]] double titleShare() const { return static_cast<int>(titleAlign) / 2.0; }
};

struct RankGroup {
  RankKind kind = RankKind::Same;
  int cluster = kNone;  // the cluster in which it was stated, which is the scope of "min" and the like
  std::vector<int> nodes;
};

struct Packing {
  bool enabled = false;  // lay out each component alone, then pack them
  double margin = 8;
  bool grid = false;  // in rows and columns, in input order
  bool columnMajor = false;
  int gridSize = 0;  // components in a row, or in a column; 0: about square
};

struct Settings {
  Direction direction = Direction::TopToBottom;
  Horizontal labelSide = kRight;  // of edges and nodes, for labels and loops; turnUpright() sets it
  Routing routing = Routing::Spline;
  double nodeSeparation = 18;
  double rankSeparation = 36;
  bool equalRanks = false;
  bool strictRanks = false;  // no edge points back for the sake of a tight cluster
  bool concentrate = false;
  Lanes lanes = Lanes::None;  // of the outermost clusters, docked ones aside
  Packing packing;
  double effort = 1;    // multiplies the work spent on crossings
  double maxWidth = 0;  // 0: no limit

  // These three spread the nodes apart; they never move them closer.
  double aspect = 0;           // height over width; 0: as it comes
  Size stretchTo;              // empty: as it comes
  bool stretchEvenly = false;  // by one factor, until either side reaches stretchTo

  [[nodiscard]] bool stretches() const { return aspect > 0 || !isEmpty(stretchTo); }
};

// Labels and titles are given by their centres. One that is not given, or would cover something, is placed.
struct GivenNode {
  Point centre;
  std::optional<Point> outerLabel{};
};

struct GivenEdge {
  std::vector<Point> curve;  // 3n + 1 control points; empty: it is routed
  Point tailTip;
  Point headTip;
  std::optional<Point> label;
  std::optional<Point> outerLabel;
  std::optional<Point> tailLabel;
  std::optional<Point> headLabel;
};

struct GivenCluster {
  std::optional<Box> box;  // none, or too small: it is fitted round what it holds
  std::optional<Point> title;
};

// Places that layout keeps, but for moving the whole drawing to the origin.
struct Given {
  std::vector<GivenNode> nodes;        // for every node
  std::vector<GivenEdge> edges;        // for every edge, or empty
  std::vector<GivenCluster> clusters;  // likewise
  bool guidesOnly = false;             // the curves only guide the orthogonal router
};

struct Problem {
  Settings settings;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Cluster> clusters;
  std::vector<RankGroup> rankGroups;
  std::vector<Point> corners;  // of polygon outlines, relative to the node's centre
  std::optional<Given> given;  // with it there are no ranks, and only edges, labels and clusters are laid out

  // Null if it has none.
  [[nodiscard]] const GivenEdge* givenCurveOf(int edge) const {
    return given && !given->edges.empty() && !given->edges[edge].curve.empty() ? &given->edges[edge]
                                                                               : nullptr;
  }
  [[nodiscard]] bool keepsCurveOf(int edge) const {
    return givenCurveOf(edge) != nullptr && !given->guidesOnly;
  }
};

// What the clusters directly in a cluster are, or in the graph for kNone.
inline Lanes lanesIn(const Problem& problem, int scope) {
  return scope == kNone ? problem.settings.lanes : problem.clusters[scope].lanes;
}

// What a cluster itself is.
inline Lanes laneKindOf(const Problem& problem, int cluster) {
  const Cluster& own = problem.clusters[cluster];
  return own.parent == kNone && own.dock != Compass::Any ? Lanes::None : lanesIn(problem, own.parent);
}

}  // namespace sugi::layout
