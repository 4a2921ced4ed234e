#include "scene/edges.hpp"

#include "base/bezier.hpp"
#include "base/bounds.hpp"
#include "scene/arrowheads.hpp"
#include "scene/pieces.hpp"
#include "scene/strands.hpp"

namespace sugi::scene {
namespace {

constexpr double kEndLinkReach = 5;
constexpr double kDecorationTolerance = 0.5;
constexpr measure::EdgeTexts kNoTexts;

// Colours side by side give the head the first and the tail the second; colours in turn, the nearest.
int arrowInk(const Canvas& canvas, Range inks, bool head) {
  if (canvas.diagram.inks[inks.first].weighted) return head ? inks.first + inks.count - 1 : inks.first;
  return head || inks.count == 1 ? inks.first : inks.first + 1;
}

void drawEnd(Canvas& canvas, const Edge& edge, const measure::EdgeStyle& style, bool head, int link) {
  const Point base = canvas.scene.points[edge.curve.first + (head ? edge.curve.count - 1 : 0)];
  const std::optional<Point>& tip = head ? edge.headTip : edge.tailTip;
  canvas.part = head ? Part::HeadArrow : Part::TailArrow;
  const int opened = canvas.openLink(link, grown(spanned(base, tip.value_or(base)), kEndLinkReach));
  if (tip) {
    const int stroke = canvas.paint(arrowInk(canvas, style.pen.inks, head));
    const Brush brush{style.arrowFill.count > 0 ? canvas.paint(style.arrowFill.first) : stroke, stroke,
                      style.pen.width};
    drawArrow(canvas, head ? style.headArrow : style.tailArrow, style.arrowScale, base, *tip, brush);
  }
  canvas.closeLink(opened);
}

Point nearestOn(const std::vector<Point>& line, Point to) {
  Point nearest = line.front();
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point step = line[i] - line[i - 1];
    const double squared = dot(step, step);
    const Point foot =
        line[i - 1] + step * (squared > 0 ? std::clamp(dot(to - line[i - 1], step) / squared, 0.0, 1.0) : 0);
    if (distance(foot, to) < distance(nearest, to)) nearest = foot;
  }
  return nearest;
}

// Underlines the label and runs on to the edge.
void drawDecoration(Canvas& canvas, const Edge& edge, const Box& label, int ink) {
  const Point target =
      nearestOn(flattened(canvas.scene.pointsOf(edge.curve), kDecorationTolerance), centre(label));
  const bool leftwards = target.x <= centre(label).x;
  canvas.polyline({{leftwards ? label.right : label.left, label.bottom},
                   {leftwards ? label.left : label.right, label.bottom},
                   target},
                  {kNone, canvas.paint(ink)});
}

void drawEdgeLabel(Canvas& canvas, Part part, const measure::LinkedLabel& label, const Box& box) {
  canvas.part = part;
  const int opened = canvas.openLink(label.link, box);
  drawLabel(canvas, label.label, centre(box));
  canvas.closeLink(opened);
}

}  // namespace

void drawEdge(Canvas& canvas, int index) {
  const measure::EdgeLook& look = canvas.diagram.edges[index];
  const measure::EdgeStyle& style = canvas.diagram.edgeStyles[look.style];
  const measure::EdgeTexts& texts = look.texts != kNone ? canvas.diagram.edgeTexts[look.texts] : kNoTexts;
  const Edge& edge = canvas.scene.edges[index];
  if (edge.curve.count > 0) {
    const int opened = canvas.openLink(texts.link, Region::Curve, edge.curve);
    drawStrands(canvas, edge.curve, style);
    drawEnd(canvas, edge, style, false, texts.tailLink);
    drawEnd(canvas, edge, style, true, texts.headLink);
    canvas.closeLink(opened);
  }
  if (look.texts == kNone) return;

  drawEdgeLabel(canvas, Part::Label, texts.label, edge.label);
  if (style.decorated && edge.curve.count > 0 && height(edge.label) > 0)
    drawDecoration(canvas, edge, edge.label, style.pen.inks.first);
  drawEdgeLabel(canvas, Part::Label, texts.outerLabel, edge.outerLabel);
  drawEdgeLabel(canvas, Part::HeadLabel, texts.headLabel, edge.headLabel);
  drawEdgeLabel(canvas, Part::TailLabel, texts.tailLabel, edge.tailLabel);
}

}  // namespace sugi::scene
