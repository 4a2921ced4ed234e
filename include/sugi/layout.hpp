/// @file
/// Layout alone: from the caller's own box sizes to positions and curves, for programs that draw for
/// themselves. Lengths are in points. Nodes, edges and clusters are named by their index.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sugi/diagnostic.hpp"
#include "sugi/direction.hpp"
#include "sugi/geometry.hpp"
#include "sugi/limits.hpp"

namespace sugi {

/// How edges are drawn: DOT's `splines`.
enum class EdgeStyle { Spline, Polyline, Line, Curved, Orthogonal };

/// Which of a node's edges keep the order in which they are listed, across the flow: DOT's `ordering`.
enum class EdgeOrder { Free, Out, In };

/// DOT's `rank=min`, `max`, `source` and `sink`. The last two share their rank with no other kind of node.
enum class Rank { Any, First, Last, Source, Sink };

/// Of a node or port, as it appears in the picture: DOT's compass points.
enum class Side { Any, Top, Right, Bottom, Left };

/// How parts that no edge joins are arranged: DOT's `pack` and `packmode`.
enum class Packing {
  None,   ///< Side by side, in the same ranks.
  Tight,  ///< Each is laid out alone, and they are packed closely.
  Grid,   ///< Likewise, in rows and columns in their order.
};

/// What the clusters directly inside something are: DOT's `lanes`. They follow each other as they are listed.
enum class Lanes {
  None,
  Along,   ///< Swimlanes: side by side, of one length, with their titles at the start of the flow.
  Across,  ///< Bands: one after the other along the flow, of one breadth.
};

/// Boxes and the edges between them. Later versions add fields, so set them by name.
struct Diagram {
  /// A box to be placed.
  struct Node {
    Size size{};
    bool ellipse = false;            ///< Edges stop at the ellipse inside the box.
    int cluster = -1;                ///< The innermost one; -1 for none.
    std::optional<Point> earlier{};  ///< Its centre in an earlier layout that this one should resemble.
    EdgeOrder edgeOrder = EdgeOrder::Free;
    Rank rank = Rank::Any;
    int group = -1;  ///< Edges between nodes with the same number run straight; -1 for none.

    /// Its centre, which stays. If one node has it, all must; then only edges, labels and clusters are laid
    /// out.
    std::optional<Point> fixed{};
  };

  /// A connection to be routed.
  struct Edge {
    int tail = 0;
    int head = 0;
    int weight = 1;                 ///< Heavier edges are shorter and straighter.
    int minLength = 1;              ///< In ranks; 0 allows both ends in one rank.
    bool constraint = true;         ///< False: the edge has no say in ranking.
    Size label{};                   ///< Room to leave for a label.
    double tailArrow = 0;           ///< The length to leave free for an arrowhead.
    double headArrow = 0;           ///< Likewise.
    std::optional<Box> tailPort{};  ///< The part of the node to start from, relative to its centre.
    std::optional<Box> headPort{};  ///< Likewise, to end at.
    Side tailSide = Side::Any;
    Side headSide = Side::Any;
    int tailCluster = -1;  ///< Start at the border of this cluster, which holds the tail; -1 for none.
    int headCluster = -1;  ///< Likewise, to end at.
    Size tailLabel{};      ///< A label to be placed near that end.
    Size headLabel{};      ///< Likewise.
  };

  /// A box around nodes.
  struct Cluster {
    int parent = -1;                       ///< An earlier cluster; -1 for none.
    Size title{};                          ///< Room to leave at the top.
    double margin = 8;                     ///< Between the border and what is inside.
    Lanes lanes = Lanes::None;             ///< Of the clusters in it.
    std::optional<Direction> direction{};  ///< Of what it holds; none for that around it.
  };

  std::vector<Node> nodes{};
  std::vector<Edge> edges{};
  std::vector<Cluster> clusters{};
  std::vector<std::vector<int>> sameRank{};  ///< Sets of nodes that share a rank.

  Direction direction = Direction::Down;
  EdgeStyle edgeStyle = EdgeStyle::Spline;
  double nodeSeparation = 18;  ///< Between neighbours in a rank.
  double rankSeparation = 36;  ///< Between ranks.
  double maxWidth = 0;         ///< Fold the layout to fit this width; 0 for no limit.
  double effort = 1;           ///< Multiplies the work spent on avoiding crossings.
  Packing packing = Packing::None;
  double packMargin = 8;      ///< Around each packed part.
  bool concentrate = false;   ///< Edges that share an end may run as one line.
  Lanes lanes = Lanes::None;  ///< Of the outermost clusters.
};

/// Where everything goes. The picture has `size` and starts at `origin`. The arrays match the diagram's.
struct Layout {
  /// The way that an edge takes.
  struct Route {
    std::vector<Point> curve{};  ///< 3n + 1 control points of n cubic Bézier curves, from tail to head.
    Point tailTip{};             ///< Where an arrowhead touches the node; the curve stops short of it.
    Point headTip{};             ///< Likewise.
    Point label{};               ///< The centre of the label.
    Point tailLabel{};           ///< Likewise.
    Point headLabel{};           ///< Likewise.
  };

  /// A cluster's place. One that holds no node has an empty box, unless it is a lane.
  struct Frame {
    Box box{};
    Point title{};  ///< The centre of the title.
  };

  bool ok = false;  ///< False if there is an error among the diagnostics.
  Diagnostics diagnostics{};
  Size size{};
  std::vector<Point> nodes{};  ///< Their centres.
  std::vector<Route> edges{};
  std::vector<Frame> clusters{};
  Direction direction = Direction::Down;  ///< The one asked for, unless `maxWidth` has turned the layout.
  Point origin{};                         ///< The top left corner: (0, 0), unless the nodes are fixed.
};

/// Lays out a diagram. `cancelled` is asked often; answering true ends the layout with an error.
SUGI_API Layout layOut(const Diagram& diagram, const Limits& limits = {},
                       const std::function<bool()>& cancelled = {});

}  // namespace sugi
