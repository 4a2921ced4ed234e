#include "measure/html_layout.hpp"

#include <algorithm>
#include <numeric>

#include "measure/images.hpp"
#include "measure/pieces.hpp"

namespace sugi::measure {
namespace {

using parse::Tag;

// A cell's demand on the rows or columns that it spans.
struct TrackDemand {
  int first = 0;
  int count = 1;
  double extent = 0;
};

// Cells that span few tracks are served first; what a wider one still lacks is shared equally.
// As in dot, the spacing within a span is a bonus.
std::vector<double> trackExtents(std::vector<TrackDemand>& demands, int count) {
  const auto narrower = [](const TrackDemand& a, const TrackDemand& b) { return a.count < b.count; };
  if (!std::is_sorted(demands.begin(), demands.end(), narrower))
    std::stable_sort(demands.begin(), demands.end(), narrower);
  std::vector<double> extents(count);
  for (const TrackDemand& demand : demands) {
    const std::span<double> tracks = std::span(extents).subspan(demand.first, demand.count);
    const double lack = demand.extent - std::accumulate(tracks.begin(), tracks.end(), 0.0);
    for (double& track : tracks) track += std::max(lack, 0.0) / demand.count;
  }
  return extents;
}

double totalExtent(const std::vector<double>& tracks, double spacing) {
  return std::accumulate(tracks.begin(), tracks.end(), spacing * static_cast<double>(tracks.size() + 1));
}

// Where each track starts, and where one more would, once they fill the room from `start` to `end`.
std::vector<double> trackStarts(const std::vector<double>& tracks, double spacing, double start, double end) {
  const double spare = std::max(end - start - totalExtent(tracks, spacing), 0.0) /
                       static_cast<double>(std::max<std::size_t>(tracks.size(), 1));
  std::vector<double> starts{start + spacing};
  for (const double track : tracks) starts.push_back(starts.back() + track + spare + spacing);
  return starts;
}

// A fixed size or a negative spacing can leave less than no room.
Box uncrossed(const Box& box) {
  const Point middle = centre(box);
  return {std::min(box.left, middle.x), std::min(box.top, middle.y), std::max(box.right, middle.x),
          std::max(box.bottom, middle.y)};
}

Size grownSize(Size size, double by) { return {size.width + 2 * by, size.height + 2 * by}; }

// Blocks come before their children, so sizes are summed backwards and boxes handed out forwards.
class TableLayout {
 public:
  TableLayout(Blocks read, MeasuredGraph& measured, Budget& budget)
      : measured_(measured), budget_(budget), blocks_(std::move(read.blocks)), text_(std::move(read.text)) {}

  // False if a table has too many cells.
  bool measure() {
    for (int i = sizeOf(blocks_) - 1; i >= 0; --i) {
      budget_.cancellation().count();
      Block& block = blocks_[i];
      if (block.tag == Tag::Table) {
        if (!assignColumns(i)) return false;
        measureGrid(i);
      } else if (block.holds == parse::Holds::Table) {
        block.content = blocks_[i + 1].size;
      }
      const Size needed = block.fixed ? Size{} : grownSize(block.content, frame(block));
      block.size = {std::max(needed.width, block.least.width), std::max(needed.height, block.least.height)};
    }
    return true;
  }

  Label draw() {
    const int firstPiece = sizeOf(measured_.pieces);
    Block& root = blocks_.front();
    root.box = boxAround({}, root.size);
    std::vector<int> open;
    for (int i = 0; i < sizeOf(blocks_) || !open.empty();) {
      if (!open.empty() && blocks_[open.back()].end <= i) {
        finish(open.back());
        open.pop_back();
      } else {
        begin(i);
        open.push_back(i++);
      }
    }
    return {
        root.size, {firstPiece, sizeOf(measured_.pieces) - firstPiece}, root.holds == parse::Holds::Table};
  }

 private:
  struct Grid {
    std::vector<double> widths;
    std::vector<double> heights;
  };

  // From the block's outside to its content.
  static double frame(const Block& block) {
    if (block.tag == Tag::Root) return 0;
    return block.panel.pen.width + (block.tag == Tag::Td ? block.padding : 0);
  }

  template <typename Visit>
  void forEachCell(int table, const Visit& visit) {
    for (int cell = table + 1; cell < blocks_[table].end; cell = blocks_[cell].end) visit(blocks_[cell]);
  }

  // Each cell takes the first column that no cell above reaches into.
  bool assignColumns(int index) {
    Block& table = blocks_[index];
    std::vector<int> freeFromRow;
    int row = 0;
    int column = 0;
    for (int i = index + 1; i < table.end; i = blocks_[i].end) {
      Block& cell = blocks_[i];
      if (cell.row != row) column = 0;
      row = cell.row;
      while (column < sizeOf(freeFromRow) && freeFromRow[column] > row) ++column;
      cell.column = column;
      cell.rowSpan = std::min(cell.rowSpan, table.row - row);
      column += cell.columnSpan;
      table.column = std::max(table.column, column);
      if (std::int64_t{table.column} * table.row > budget_.limits().tableCells) return false;
      freeFromRow.resize(table.column);
      std::fill_n(freeFromRow.begin() + cell.column, cell.columnSpan, row + cell.rowSpan);
    }
    budget_.spendBytes(static_cast<std::size_t>(table.column) * table.row * sizeof(double));
    return true;
  }

  void measureGrid(int index) {
    std::vector<TrackDemand> across;
    std::vector<TrackDemand> down;
    forEachCell(index, [&](const Block& cell) {
      across.push_back({cell.column, cell.columnSpan, cell.size.width});
      down.push_back({cell.row, cell.rowSpan, cell.size.height});
    });
    Block& table = blocks_[index];
    grids_.push_back({trackExtents(across, table.column), trackExtents(down, table.row)});
    table.content = {std::max(totalExtent(grids_.back().widths, table.spacing), 0.0),
                     std::max(totalExtent(grids_.back().heights, table.spacing), 0.0)};
  }

  static void assign(Block& block, const Box& room) {
    block.box = block.fixed ? alignedBox(block.size, room, block.side) : uncrossed(room);
  }

  // Tables were measured backwards, so the last grid is that of the first table.
  void placeCells(int index) {
    const Block& table = blocks_[index];
    const Box inside = grown(table.box, -frame(table));
    const std::vector<double> lefts =
        trackStarts(grids_.back().widths, table.spacing, inside.left, inside.right);
    const std::vector<double> tops =
        trackStarts(grids_.back().heights, table.spacing, inside.top, inside.bottom);
    grids_.pop_back();
    forEachCell(index, [&](Block& cell) {
      cell.slot = {lefts[cell.column], tops[cell.row], lefts[cell.column + cell.columnSpan] - table.spacing,
                   tops[cell.row + cell.rowSpan] - table.spacing};
      assign(cell, cell.slot);
      cell.visible &= table.visible;
    });
  }

  void addPanel(PieceKind kind, const Panel& panel, const Box& box) {
    addPiece(measured_, budget_, {kind, sizeOf(measured_.panels), box});
    measured_.panels.push_back(panel);
  }

  // The line lies wholly inside the block.
  void addBorder(const Block& block) {
    const Panel& panel = block.panel;
    if (!block.visible || panel.pen.width <= 0 || panel.pen.inks.count == 0) return;
    addPanel(PieceKind::Panel, {{}, panel.pen, panel.sides, panel.rounded},
             grown(block.box, panel.pen.width > 1 ? -panel.pen.width / 2 : 0));
  }

  void addText(const Block& block, const Box& room) {
    const Point middle = centre(alignedBox(block.content, room, block.side));
    const double slack = block.justify ? width(room) - block.content.width : 0;
    for (Piece piece : slice(text_, block.text)) {
      piece.box = justified(moved(piece.box, middle), measured_.runs[piece.item].justification, slack);
      measured_.pieces.push_back(piece);
    }
  }

  void addImage(const Block& block, const Box& room) {
    const Size size = scaledImage(block.content, {width(room), height(room)}, block.imageScale);
    addPiece(measured_, budget_, {PieceKind::Image, block.image, alignedBox(size, room, block.side)});
  }

  void begin(int index) {
    const Block& block = blocks_[index];
    if (!block.port.empty()) {
      addPiece(measured_, budget_, {PieceKind::Cell, sizeOf(measured_.portNames), block.box});
      measured_.portNames.push_back(block.port);
    } else if (block.tag == Tag::Td) {
      measured_.pieces.push_back({PieceKind::Cell, kNone, block.box});  // the budget has counted its element
    }
    if (block.visible && block.link != kNone)
      addPiece(measured_, budget_, {PieceKind::OpenLink, block.link, block.box});
    if (block.visible && block.panel.fill.inks.count > 0) {
      addPanel(PieceKind::Panel, {block.panel.fill, {}, Panel::kAllSides, block.panel.rounded}, block.box);
    }
    if (block.tag == Tag::Table) return placeCells(index);

    addBorder(block);
    const Box room = grown(block.box, -frame(block));
    if (block.holds == parse::Holds::Table) {
      assign(blocks_[index + 1], room);
      blocks_[index + 1].visible &= block.visible;
    } else if (block.visible) {
      block.image != kNone ? addImage(block, room) : addText(block, room);
    }
  }

  // Rules run in the middle of the spacing, and at the table's sides on to its border.
  void addRules(int index) {
    const Block& table = blocks_[index];
    const Panel rule{{}, {table.panel.pen.inks, 1, Dash::Solid}};
    bool anyRowSpan = false;
    forEachCell(index, [&](const Block& cell) { anyRowSpan |= cell.rowSpan > 1; });
    forEachCell(index, [&](const Block& cell) {
      const bool endsRow = cell.end == table.end || blocks_[cell.end].row != cell.row;
      Box reach = grown(cell.slot, table.spacing / 2);
      if (cell.column == 0) reach.left = table.box.left;
      if (cell.row == 0) reach.top = table.box.top;
      if (cell.column + cell.columnSpan == table.column || (endsRow && !anyRowSpan))
        reach.right = table.box.right;
      if (cell.row + cell.rowSpan == table.row) reach.bottom = table.box.bottom;
      if (cell.ruleAbove && cell.row > 0)
        addPanel(PieceKind::Rule, rule, {reach.left, reach.top, reach.right, reach.top});
      if (cell.ruleLeft && cell.column > 0)
        addPanel(PieceKind::Rule, rule, {reach.left, reach.top, reach.left, reach.bottom});
    });
  }

  void finish(int index) {
    const Block& block = blocks_[index];
    if (!block.visible) return;
    if (block.tag == Tag::Table) {
      addRules(index);
      addBorder(block);
    }
    if (block.link != kNone) addPiece(measured_, budget_, {PieceKind::CloseLink, block.link, block.box});
  }

  MeasuredGraph& measured_;
  Budget& budget_;
  std::vector<Block> blocks_;
  std::vector<Piece> text_;
  std::vector<Grid> grids_;
};

}  // namespace

Label layOutBlocks(Blocks blocks, Offset at, MeasuredGraph& measured, Budget& budget) {
  TableLayout layout(std::move(blocks), measured, budget);
  if (!layout.measure())
    throw Refusal(beyondLimit(budget.limits().tableCells, "cells in the grid of a table", "tableCells"), at);
  return layout.draw();
}

}  // namespace sugi::measure
