// A graph with every attribute resolved and every label measured. It lacks only coordinates.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "base/arena.hpp"
#include "base/ascii.hpp"
#include "base/index.hpp"
#include "base/paint.hpp"
#include "base/range.hpp"
#include "base/script.hpp"
#include "layout/problem.hpp"
#include "model/graph.hpp"
#include "text/run_style.hpp"

namespace sugi::measure {

using text::Anchor;

// One colour of a list.
struct Ink {
  Colour colour;
  std::string_view name;  // SVG's keyword, if it has one
  double share = 1;       // those of a list add up to 1
  bool weighted = false;  // whether the author gave a share anywhere in the list
};

struct Pen {
  Range inks;  // empty: no line
  double width = 1;
  Dash dash = Dash::Solid;
};

// How several colours share an area.
enum class Blend : std::uint8_t { Linear, Radial, Stripes, Wedges };

struct Fill {
  Range inks;  // empty: not filled
  Blend blend = Blend::Linear;
  double angle = 0;  // in degrees, anticlockwise
};

struct Run {
  std::string_view text;
  int font = 0;
  int ink = 0;
  Anchor anchor = Anchor::Middle;         // the point of the run that stays put in a narrower font
  Anchor justification = Anchor::Middle;  // of its line
  Script script = Script::None;
  bool continues = false;  // the line of the run before it
};

// The background or border of a table or cell, or a rule.
struct Panel {
  static constexpr unsigned kLeft = 1, kTop = 2, kRight = 4, kBottom = 8, kAllSides = 15;

  Fill fill;
  Pen pen;
  unsigned sides = kAllSides;
  bool rounded = false;
};

struct Image {
  std::string_view name;
  std::string_view bytes;
  Size size;
};

struct Link {
  std::string_view id;
  std::string_view href;
  std::string_view tooltip;
  std::string_view target;
};

enum class PieceKind : std::uint8_t {
  Text,       // `item` indexes MeasuredGraph::runs; the bottom of the box is the baseline
  Panel,      // panels
  Rule,       // panels; a line from the top left of the box to its bottom right
  Divider,    // the same between the fields of a record, in the node's pen
  Image,      // images
  OpenLink,   // links
  CloseLink,  // links
  Field,      // portNames, or kNone; of a record, not drawn
  Cell,       // portNames, or kNone; of a table, not drawn
};

struct Piece {
  PieceKind kind = PieceKind::Text;
  int item = 0;
  Box box;  // relative to the centre of its label or node
};

constexpr Size kLabelMargin{8, 4};  // on each side

struct Label {
  Size size;  // without any margin
  Range pieces;
  bool table = false;  // the lines of a table are justified already
  bool startsWithNodeImage = false;
};

struct Identity {
  std::string_view id;
  std::string_view classes;
  std::string_view comment;
};

enum class Form : std::uint8_t {
  Box,
  Ellipse,
  Polygon,
  Star,
  Dot,
  Record,
  Underline,
  Cylinder,
  Note,
  Tab,
  Folder,
  Box3d,
  Component,
  Cds,
  RightArrow,
  LeftArrow,
  RightPromoter,
  LeftPromoter,
};

constexpr double kPeripheryGap = 4;

struct Figure {
  Form form = Form::Box;
  bool rounded = false;
  bool diagonals = false;
  int peripheries = 1;
  Size size;      // of the innermost periphery
  int sides = 0;  // of a polygon or star
  Range corners;  // `sides` for each periphery, or for the one that is not drawn; innermost first
};

struct NodeLook {
  Size captionRoom;  // what its size in layout has more than the node itself
  Identity identity;
  bool visible = true;
  Figure figure;
  Pen pen;
  Fill fill;
  Label label;  // with the node's image
  Label outerLabel;
  int link = kNone;
  int samples = 20;
  int listedSamples = 0;  // the corners of an ellipse in `vertices`; 0 if that is not asked for
};

enum class ArrowShape : std::uint8_t { Normal, Inv, Vee, Crow, Box, Tee, Diamond, Dot, Curve, ICurve, Gap };

struct ArrowPart {
  ArrowShape shape = ArrowShape::Normal;
  bool open = false;
  bool left = true;  // which halves are drawn
  bool right = true;
};

struct Arrow {
  std::array<ArrowPart, 4> parts;  // from the tip backwards
  int count = 0;
  double inset = 0;   // of the first part from the tip, so that a thick outline does not enter the node
  double length = 0;  // with the inset
};

enum class Direction : std::uint8_t { Forward, Back, Both, None };

// Shared by all edges with the same attributes.
struct EdgeStyle {
  bool visible = true;
  bool tapered = false;
  bool decorated = false;
  Direction direction = Direction::Forward;
  Pen pen;
  Range arrowFill;  // empty: as the pen
  double arrowScale = 1;
  Arrow tailArrow;
  Arrow headArrow;
  std::string_view classes;
  std::string_view comment;
};

struct LinkedLabel {
  Label label;
  int link = kNone;
};

// What most edges do without.
struct EdgeTexts {
  int link = kNone;
  int tailLink = kNone;  // round an end
  int headLink = kNone;
  LinkedLabel label;
  LinkedLabel outerLabel;
  LinkedLabel tailLabel;
  LinkedLabel headLabel;
  bool floating = false;  // layout places the label as it would the outer one
};

struct EdgeLook {
  std::string_view id;
  int style = 0;
  int texts = kNone;
  bool selected = true;  // false: it is in a hidden layer
};

struct ClusterLook {
  Identity identity;
  int subgraph = 0;
  bool visible = true;
  bool rounded = false;
  Pen pen;
  Fill fill;
  Label label;
  int link = kNone;
};

enum class OutputOrder : std::uint8_t { BreadthFirst, NodesFirst, EdgesFirst };

struct GraphLook {
  Identity identity;
  Fill background;
  Label label;
  bool labelAtTop = false;
  layout::Align labelAlign = layout::Align::Centre;
  int link = kNone;
  OutputOrder order = OutputOrder::BreadthFirst;
  SvgOptions svg;

  Size pad{4, 4};
  std::optional<Size> margin;
  Size fitTo;            // empty: any size
  bool enlarge = false;  // up to fitTo
  bool rotated = false;
  double dpi = 0;
};

struct MeasuredGraph {
  const model::Graph* graph = nullptr;
  const text::FontSet* fontSet = nullptr;
  layout::Problem problem;

  GraphLook look;
  std::vector<NodeLook> nodes;  // these three match the problem's arrays
  std::vector<EdgeLook> edges;
  std::vector<ClusterLook> clusters;
  std::vector<EdgeStyle> edgeStyles;
  std::vector<EdgeTexts> edgeTexts;

  std::vector<Piece> pieces;
  std::vector<Run> runs;
  std::vector<Panel> panels;
  std::vector<Image> images;
  std::vector<Link> links;
  std::vector<std::string_view> portNames;
  std::vector<Ink> inks;
  std::vector<text::SizedFont> fonts;
  Arena arena;

  [[nodiscard]] bool hasWords(const Label& label) const {
    const std::span<const Piece> own = slice(pieces, label.pieces);
    return std::any_of(own.begin(), own.end(), [this](const Piece& piece) {
      return piece.kind == PieceKind::Text && !ascii::trimmed(runs[piece.item].text).empty();
    });
  }
};

}  // namespace sugi::measure
