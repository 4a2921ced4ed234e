#include "measure/pieces.hpp"

namespace sugi::measure {

Box justified(const Box& box, Anchor justification, double slack) {
  if (justification == Anchor::Middle) return box;
  return moved(box, {justification == Anchor::Start ? -slack / 2 : slack / 2, 0});
}

void placeLabel(MeasuredGraph& measured, const Label& label, Point centre, double width) {
  const double slack = label.table ? 0 : width - label.size.width;
  for (int i = label.pieces.first; i < label.pieces.first + label.pieces.count; ++i) {
    Piece& piece = measured.pieces[i];
    piece.box = moved(piece.box, centre);
    if (piece.kind == PieceKind::Text && slack > 0)
      piece.box = justified(piece.box, measured.runs[piece.item].justification, slack);
  }
}

}  // namespace sugi::measure
