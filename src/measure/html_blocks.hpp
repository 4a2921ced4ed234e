// An HTML-like label between its reading and its drawing: nested blocks with typed properties.
#pragma once

#include "measure/label_owner.hpp"
#include "parse/label/html.hpp"

namespace sugi::measure {

// The root, a table or a cell.
struct Block {
  parse::Tag tag = parse::Tag::Root;
  parse::Holds holds = parse::Holds::Nothing;
  int end = 0;  // the index after its last descendant

  Panel panel;  // the pen's width is that of the border
  bool visible = true;
  double padding = 2;  // a table hands these two to its cells
  double cellBorder = 1;
  double spacing = 2;
  Size least;
  bool fixed = false;
  Point side;            // where it, or its content, goes if there is room to spare: -1, 0 or 1
  bool justify = false;  // lines move to the sides of the cell
  Anchor lineAnchor = Anchor::Middle;
  std::string_view port;
  int link = kNone;

  Range text;  // of Blocks::text
  int image = kNone;
  std::string_view imageScale;

  // A cell's place in the grid; for a table, the numbers of rows and columns.
  int row = 0;
  int column = 0;
  int rowSpan = 1;
  int columnSpan = 1;

  // For a table: between all rows or columns.
  bool ruleAbove = false;
  bool ruleLeft = false;

  Size content;
  Size size;
  Box slot;  // of a cell in its grid; only a fixed cell does not fill it
  Box box;
};

struct Blocks {
  std::vector<Block> blocks;  // parents before their children; the first is the root
  std::vector<Piece> text;    // relative to the centre of their block's content
};

// `html` is the setting's value, parsed without a fault. Text and images are measured, tables not yet.
Blocks readBlocks(const parse::Html& html, const model::Setting& setting, const LabelOwner& owner,
                  const LabelTables& tables, MeasuredGraph& measured, Budget& budget);

}  // namespace sugi::measure
