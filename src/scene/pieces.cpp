#include "scene/pieces.hpp"

#include "scene/figures.hpp"

namespace sugi::scene {
namespace {

using measure::Panel;
using measure::PieceKind;

void drawRun(Canvas& canvas, const measure::Run& run, const Box& box) {
  const double x =
      run.anchor == Anchor::Start ? box.left : (run.anchor == Anchor::End ? box.right : centre(box).x);
  canvas.mark(MarkKind::Text, {}, {canvas.paint(run.ink)}, sizeOf(canvas.scene.texts));
  canvas.scene.texts.push_back({run.text, {x, box.bottom}, width(box), run.font, run.anchor});
}

// Sides that meet are one line, so that their corner is joined.
void drawSides(Canvas& canvas, const Panel& panel, const Box& box) {
  const Point starts[] = {
      {box.left, box.bottom}, {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}};
  const auto has = [&panel](unsigned side) { return (panel.sides >> (side % 4) & 1U) != 0; };
  for (unsigned first = 0; first < 4; ++first) {
    if (!has(first) || has(first + 3)) continue;
    canvas.keep({starts[first]});
    for (unsigned side = first; has(side); ++side) canvas.add(starts[(side + 1) % 4]);
    canvas.end(MarkKind::Polyline, canvas.brush(panel.pen));
  }
}

void drawPanel(Canvas& canvas, const Panel& panel, const Box& box) {
  if (panel.sides != Panel::kAllSides && !panel.rounded) return drawSides(canvas, panel, box);
  drawBox(canvas, box, panel.rounded, panel.fill, panel.pen);
}

void drawPicture(Canvas& canvas, const measure::Image& picture, const Box& box) {
  canvas.mark(MarkKind::Image, {}, {}, sizeOf(canvas.scene.images));
  canvas.scene.images.push_back({picture.name, picture.bytes, box});
}

void drawDiagonalOf(Canvas& canvas, const Box& box, const measure::Pen& pen) {
  canvas.polyline({{box.left, box.top}, {box.right, box.bottom}}, canvas.brush(pen));
}

}  // namespace

void drawLabel(Canvas& canvas, const measure::Label& label, Point middle) {
  const measure::MeasuredGraph& diagram = canvas.diagram;
  std::vector<int> openLinks;
  for (const measure::Piece& piece : slice(diagram.pieces, label.pieces)) {
    const Box box = moved(piece.box, middle);
    switch (piece.kind) {
      case PieceKind::Text: drawRun(canvas, diagram.runs[piece.item], box); break;
      case PieceKind::Panel: drawPanel(canvas, diagram.panels[piece.item], box); break;
      case PieceKind::Rule: drawDiagonalOf(canvas, box, diagram.panels[piece.item].pen); break;
      case PieceKind::Image: drawPicture(canvas, diagram.images[piece.item], box); break;
      case PieceKind::OpenLink: openLinks.push_back(canvas.openLink(piece.item, box)); break;
      case PieceKind::CloseLink:
        canvas.closeLink(openLinks.back());
        openLinks.pop_back();
        break;
      default: break;
    }
  }
}

void drawDividers(Canvas& canvas, const measure::Label& label, Point middle, const measure::Pen& pen) {
  for (const measure::Piece& piece : slice(canvas.diagram.pieces, label.pieces)) {
    if (piece.kind == PieceKind::Divider) drawDiagonalOf(canvas, moved(piece.box, middle), pen);
  }
}

}  // namespace sugi::scene
