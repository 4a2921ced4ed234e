#include "scene/labels.hpp"

#include "scene/figures.hpp"

namespace sugi::scene {
namespace {

using measure::Panel;
using measure::PieceKind;

void drawRun(Builder& builder, const measure::Run& run, const Box& box) {
  const double x =
      run.anchor == Anchor::Start ? box.left : (run.anchor == Anchor::End ? box.right : centre(box).x);
  builder.mark(MarkKind::Text, {}, {builder.paint(run.ink)}, sizeOf(builder.scene.texts));
  builder.scene.texts.push_back({run.text,
                                 {x, box.bottom},
                                 width(box),
                                 run.font,
                                 run.anchor,
                                 run.script,
                                 run.justification,
                                 run.continues});
}

// Sides that meet are one line, so that their corner is joined.
void drawSides(Builder& builder, const Panel& panel, const Box& box) {
  const Point starts[] = {
      {box.left, box.bottom}, {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}};
  const auto has = [&panel](unsigned side) { return (panel.sides >> (side % 4) & 1U) != 0; };
  for (unsigned first = 0; first < 4; ++first) {
    if (!has(first) || has(first + 3)) continue;
    builder.keep({starts[first]});
    for (unsigned side = first; has(side); ++side) builder.add(starts[(side + 1) % 4]);
    builder.end(MarkKind::Polyline, builder.brush(panel.pen));
  }
}

void drawPanel(Builder& builder, const Panel& panel, const Box& box) {
  if (panel.sides != Panel::kAllSides && !panel.rounded) return drawSides(builder, panel, box);
  drawBox(builder, box, panel.rounded, panel.fill, panel.pen);
}

void drawImage(Builder& builder, const measure::Image& image, const Box& box, bool ofNode) {
  builder.mark(MarkKind::Image, {}, {}, sizeOf(builder.scene.images));
  if (ofNode) builder.scene.marks.back().part = Part::Body;
  builder.scene.images.push_back({image.name, image.bytes, box});
}

void drawDiagonalOf(Builder& builder, const Box& box, const measure::Pen& pen) {
  builder.polyline({{box.left, box.top}, {box.right, box.bottom}}, builder.brush(pen));
}

}  // namespace

void drawLabel(Builder& builder, const measure::Label& label, Point middle) {
  const measure::MeasuredGraph& measured = builder.measured;
  std::vector<int> openLinks;
  for (const measure::Piece& piece : slice(measured.pieces, label.pieces)) {
    const Box box = moved(piece.box, middle);
    switch (piece.kind) {
      case PieceKind::Text: drawRun(builder, measured.runs[piece.item], box); break;
      case PieceKind::Panel: drawPanel(builder, measured.panels[piece.item], box); break;
      case PieceKind::Rule: drawDiagonalOf(builder, box, measured.panels[piece.item].pen); break;
      case PieceKind::Image:
        drawImage(builder, measured.images[piece.item], box,
                  label.startsWithNodeImage && &piece == &measured.pieces[label.pieces.first]);
        break;
      case PieceKind::OpenLink: openLinks.push_back(builder.openLink(piece.item, box)); break;
      case PieceKind::CloseLink:
        builder.closeLink(openLinks.back());
        openLinks.pop_back();
        break;
      default: break;
    }
  }
}

void drawDividers(Builder& builder, const measure::Label& label, Point middle, const measure::Pen& pen) {
  for (const measure::Piece& piece : slice(builder.measured.pieces, label.pieces)) {
    if (piece.kind == PieceKind::Divider) drawDiagonalOf(builder, moved(piece.box, middle), pen);
  }
}

}  // namespace sugi::scene
