// The resolved display list that every writer reads. Nothing in it needs parsing, and no default is left
// open. Lengths are in points. The drawing spans (0, 0) to Page::size, with y downwards. Strings are plain
// UTF-8 with escapes and entities already replaced; writers escape all of it for their format. They point
// into the graph and the measured graph, both of which must outlive the scene.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/geometry.hpp"
#include "base/index.hpp"
#include "base/paint.hpp"
#include "base/range.hpp"
#include "base/script.hpp"
#include "text/run_style.hpp"

namespace sugi::scene {

using sugi::Colour;
using sugi::Dash;
using sugi::Range;
using sugi::Theme;
using text::Anchor;
using Font = text::SizedFont;

struct Paint {
  Colour colour;          // of a gradient: its first. With Theme::Dark it is already the dark one
  Colour dark;            // its twin for a reader who prefers dark; differs only with Theme::Auto
  std::string_view name;  // the keyword to write in SVG ("midnightblue", "transparent"); empty: write hex
  int gradient = kNone;
};

struct Gradient {
  bool radial = false;
  int from = 0;  // flat paints
  int to = 0;
  double fromOffset = 0;  // 0 to 1; equal offsets give a sharp boundary
  double toOffset = 1;
  Point start;        // the point at offset 0. Radial: the focus
  Point end;          // the point at offset 1. Radial: the centre of the circle at offset 1
  double radius = 0;  // of that circle
};

// One line, or the part of one that is in one font. Never empty.
struct TextRun {
  std::string_view text;
  Point at;  // on the baseline; subscripts and superscripts are shifted and shrunk already
  double width = 0;
  int font = 0;
  Anchor anchor = Anchor::Middle;
  Script script = Script::None;   // the innermost
  Anchor justification = anchor;  // of its whole line
  bool continues = false;         // the line of the run before it, whose mark is also the one before

  [[nodiscard]] double left() const {
    return anchor == Anchor::Start ? at.x : at.x - (anchor == Anchor::Middle ? width / 2 : width);
  }
};

struct Image {
  std::string_view name;   // as the author wrote it
  std::string_view bytes;  // the file; empty if only its size is known
  Box box;                 // the image is stretched to fill it
};

enum class Region : std::uint8_t {
  Rectangle,  // two points: top left and bottom right
  Ellipse,    // two points: centre and radii
  Polygon,
  Curve,  // 3n + 1 control points
};

// Has an href, a tooltip, or both.
struct Link {
  std::string_view id;  // "node1", "edge2-label", "node3_0"; SVG puts "a_" before it
  std::string_view href;
  std::string_view tooltip;
  std::string_view target;
  Region region = Region::Rectangle;  // where it responds; see scene/areas.hpp
  Range points;
  int samples = 20;  // corners that stand for an ellipse in a map
};

enum class MarkKind : std::uint8_t {
  Polygon,    // closed; the first point is not repeated
  Polyline,   // open
  Ellipse,    // two points: centre and radii
  Curve,      // 3n + 1 control points of n cubics; closed if the last point equals the first
  Text,       // `item` indexes Scene::texts, and `fill` is its colour
  Image,      // `item` indexes Scene::images
  OpenLink,   // `item` indexes Scene::links. Links nest, and close within their group
  CloseLink,  // `item` as in the mark that opened it
};

// Which of xdot's drawing attributes a mark belongs to.
enum class Part : std::uint8_t {
  Background,  // of the whole page; only in the graph's group
  Body,
  Label,  // an external label too, and all of a label's table
  TailArrow,
  HeadArrow,
  TailLabel,
  HeadLabel,
};

// One thing to draw: filled first (non-zero winding), then stroked with butt caps and mitre joins, as in SVG.
struct Mark {
  MarkKind kind = MarkKind::Polygon;
  Part part = Part::Body;
  Dash dash = Dash::Solid;  // dashed is 5 on and 2 off, dotted 1 on and 5 off, whatever the width
  int item = 0;
  Range points;
  int fill = kNone;  // these index Scene::paints
  int stroke = kNone;
  double penWidth = 1;
};

enum class GroupKind : std::uint8_t { Graph, Cluster, Node, Edge };

// The marks of one object.
struct Group {
  GroupKind kind = GroupKind::Graph;
  bool visible = true;  // an invisible object has no marks; SVG writes only its comment
  int object = 0;       // indexes Scene::clusters, nodes or edges
  Range marks;
  std::string_view id;       // "graph0", "clust1", "node1", "edge1", or the author's
  std::string_view classes;  // the author's, to follow "node" and the like
  std::string_view comment;
};

// A label is absent if its box is empty.
struct Node {
  std::string_view name;
  Box box;
  Box outerLabel;
  Range fields;          // of a record: two points each, top left and bottom right
  int cluster = kNone;   // the innermost one
  Range vertices{};      // of its outline, relative to its centre; only if the graph asks for them
  bool standIn = false;  // for its cluster, at which edges end. These come last, and have no group
};

struct Edge {
  int tail = 0;  // these index Scene::nodes
  int head = 0;
  std::string_view tailPort;  // as written: "", "field", "ne" or "field:ne"
  std::string_view headPort;
  Range curve;                   // 3n + 1 control points from tail to head; empty with splines=none
  std::optional<Point> tailTip;  // only where there is an arrowhead
  std::optional<Point> headTip;
  Box label;
  Box outerLabel;
  Box tailLabel;
  Box headLabel;
};

struct Cluster {
  std::string_view name;
  int subgraph = 0;  // indexes the model's subgraphs
  int parent = kNone;
  bool drawn = false;  // false if it holds no node; then it has no group
  Box box;
  Box label;
};

// How the drawing sits on the output.
struct Page {
  Size size;                   // of the drawing with the graph's label: dot's "bb"
  Size pad{4, 4};              // on each side; it is scaled with the drawing and has its background
  double scale = 1;            // from the `size` attribute
  bool rotated = false;        // by a quarter turn anticlockwise
  double dpi = 0;              // 0: the format's own (96 for pixels and maps, 72 for SVG)
  std::optional<Size> margin;  // on each side, never scaled; absent: the format's own (36 in print, else 0)
  int background = kNone;      // the paint of the Part::Background mark; kNone: transparent, and no such mark
  double mostPixels = 5e8;     // from Limits::pixels

  // The padded drawing, in the drawing's coordinates.
  [[nodiscard]] Box paddedBox() const {
    return {-pad.width, -pad.height, size.width + pad.width, size.height + pad.height};
  }

  // Of that box once scaled and rotated, without the margin.
  [[nodiscard]] Size extent() const {
    const Size upright{width(paddedBox()) * scale, height(paddedBox()) * scale};
    return rotated ? Size{upright.height, upright.width} : upright;
  }

  // From the drawing's coordinates to those of extent(), whose top left is (0, 0).
  [[nodiscard]] Point place(Point point) const {
    const Point upright = (point + Point{pad.width, pad.height}) * scale;
    return rotated ? Point{upright.y, width(paddedBox()) * scale - upright.x} : upright;
  }
};

struct Scene {
  std::string_view name;  // empty for an unnamed graph
  bool directed = true;
  Page page;
  SvgOptions svg;
  Box label;

  // In drawing order, which is dot's: the graph, the clusters, then nodes and edges.
  std::vector<Group> groups;

  // In order of declaration.
  std::vector<Cluster> clusters;
  std::vector<Node> nodes;
  std::vector<Edge> edges;

  std::vector<Mark> marks;
  std::vector<Point> points;
  std::vector<TextRun> texts;
  std::vector<Image> images;
  std::vector<Link> links;
  std::vector<Paint> paints;  // flat ones are distinct
  std::vector<Gradient> gradients;
  std::vector<Font> fonts;  // distinct

  const text::FontSet* fontSet = nullptr;

  [[nodiscard]] std::span<const Mark> marksOf(const Group& group) const {
    return {marks.data() + group.marks.first, static_cast<std::size_t>(group.marks.count)};
  }

  [[nodiscard]] std::span<const Point> pointsOf(Range range) const {
    return {points.data() + range.first, static_cast<std::size_t>(range.count)};
  }
};

}  // namespace sugi::scene
