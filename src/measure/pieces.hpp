// The pieces of labels: where lines stand, and how finished labels move.
#pragma once

#include <cmath>

#include "measure/budget.hpp"
#include "measure/measured_graph.hpp"

namespace sugi::measure {

inline void addPiece(MeasuredGraph& measured, Budget& budget, const Piece& piece) {
  budget.spendMarks(1);
  measured.pieces.push_back(piece);
}

// Moves the label's centre. Lines that are justified left or right move to the sides of `width`, if it is
// wider.
void placeLabel(MeasuredGraph& measured, const Label& label, Point centre, double width = 0);

// The same for one piece of text, in a block that has `slack` more room than it needs.
Box justified(const Box& box, Anchor justification, double slack);

// dot 2.43's line heights, and the baseline's distance from the top of the line.
inline double lineHeight(double fontSize) { return std::floor(fontSize * 1.1 + 0.5); }
inline double emptyLineHeight(double fontSize) { return std::floor(fontSize * 1.2); }
inline double baselineDepth(double fontSize) { return fontSize * 0.8; }

// Where a line of this width starts, if its anchor is at 0.
constexpr double lineStart(Anchor anchor, double width) {
  return anchor == Anchor::Start ? 0 : (anchor == Anchor::Middle ? -width / 2 : -width);
}

}  // namespace sugi::measure
