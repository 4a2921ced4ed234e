/// @file
/// Where the parts of a Drawing are: in the picture, and in the DOT text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sugi/direction.hpp"
#include "sugi/export.h"
#include "sugi/geometry.hpp"

namespace sugi {

/// A stretch of the DOT text, counted as in a Diagnostic. All 0 in a graph that was built in code.
struct SourceRange {
  int line = 0;
  int column = 0;
  int endLine = 0;
  int endColumn = 0;  ///< Just after the last character.
};

/// An affine map, with the six numbers that SVG, Cairo and a canvas take.
struct Transform {
  double a = 1;  ///< x' = a x + c y + e
  double b = 0;  ///< y' = b x + d y + f
  double c = 0;
  double d = 1;
  double e = 0;
  double f = 0;

  /// Where a point lands.
  [[nodiscard]] Point operator()(Point point) const {
    return {a * point.x + c * point.y + e, b * point.x + d * point.y + f};
  }
};

/// A drawing as numbers. It spans (0, 0) to `size`, in points. The box of an absent label is all 0.
struct SUGI_API Geometry {
  /// A field of a record, or a cell of an HTML-like table.
  struct Field {
    std::string port{};  ///< Empty if it has none.
    Box box{};
  };

  /// What nodes, edges and clusters have in common.
  struct Object {
    std::string id{};  ///< Of its group in SVG.
    int order = -1;  ///< Its place among the clusters, nodes and edges as they are painted; -1 if invisible.

    /// Its statement; of several, the one that gave its label, else the first with attributes, else the
    /// first. For a node that only edges name, its first mention.
    SourceRange source{};
  };

  /// A node.
  struct Node : Object {
    std::string name{};
    Box box{};
    Box outerLabel{};             ///< DOT's `xlabel`.
    int cluster = -1;             ///< The innermost one; -1 for none.
    std::vector<Field> fields{};  ///< As written, so a cell comes before those inside it.
  };

  /// An edge.
  struct Edge : Object {
    int tail = 0;                ///< Indexes `nodes`.
    int head = 0;                ///< Likewise.
    std::vector<Point> curve{};  ///< 3n + 1 control points of n cubic Bézier curves; none if splines=none.
    Point tailTip{};             ///< The tip of the arrowhead; without one, the end of the curve.
    Point headTip{};             ///< Likewise.
    Box label{};
    Box outerLabel{};
    Box tailLabel{};
    Box headLabel{};
  };

  /// A cluster. One that is not drawn has an empty box.
  struct Cluster : Object {
    std::string name{};
    Box box{};
    Box title{};
    int parent = -1;  ///< -1 for none.
  };

  Size size{};
  Direction direction = Direction::Down;  ///< `rankdir`, unless `maxwidth` has turned the drawing.
  Size pixels{};                          ///< Of the PNG, to which image maps refer too.
  Transform toPixels{};                   ///< Applies `pad`, `size`, `rotate`, `margin` and `dpi`.
  std::vector<Node> nodes{};              ///< These three are in order of first mention.
  std::vector<Edge> edges{};
  std::vector<Cluster> clusters{};

  /// The node of this name, or null. Like the next two, it searches the whole list.
  [[nodiscard]] const Node* node(std::string_view name) const;

  /// The first edge from one node to another, or null.
  [[nodiscard]] const Edge* edge(std::string_view tail, std::string_view head) const;

  /// The first cluster of this name, or null.
  [[nodiscard]] const Cluster* cluster(std::string_view name) const;
};

}  // namespace sugi
