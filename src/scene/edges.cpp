#include "scene/edges.hpp"

#include "base/bezier.hpp"
#include "base/bounds.hpp"
#include "scene/arrowheads.hpp"
#include "scene/edge_strokes.hpp"
#include "scene/labels.hpp"

namespace sugi::scene {
namespace {

constexpr double kEndLinkReach = 5;
constexpr double kDecorationTolerance = 0.5;
constexpr measure::EdgeTexts kNoTexts;

// Colours side by side give the head the first and the tail the second; colours in turn, the nearest.
int arrowInk(const Builder& builder, Range inks, bool head) {
  if (builder.measured.inks[inks.first].weighted) return head ? inks.first + inks.count - 1 : inks.first;
  return head || inks.count == 1 ? inks.first : inks.first + 1;
}

void drawEnd(Builder& builder, const Edge& edge, const measure::EdgeStyle& style, bool head, int link) {
  const Point base = builder.scene.points[edge.curve.first + (head ? edge.curve.count - 1 : 0)];
  const std::optional<Point>& tip = head ? edge.headTip : edge.tailTip;
  builder.part = head ? Part::HeadArrow : Part::TailArrow;
  const int opened = builder.openLink(link, grown(spanned(base, tip.value_or(base)), kEndLinkReach));
  if (tip) {
    const int stroke = builder.paint(arrowInk(builder, style.pen.inks, head));
    const Brush brush{style.arrowFill.count > 0 ? builder.paint(style.arrowFill.first) : stroke, stroke,
                      style.pen.width};
    drawArrow(builder, head ? style.headArrow : style.tailArrow, style.arrowScale, base, *tip, brush);
  }
  builder.closeLink(opened);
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
void drawDecoration(Builder& builder, const Edge& edge, const Box& label, int ink) {
  const Point target =
      nearestOn(flattened(builder.scene.pointsOf(edge.curve), kDecorationTolerance), centre(label));
  const bool leftwards = target.x <= centre(label).x;
  builder.polyline({{leftwards ? label.right : label.left, label.bottom},
                    {leftwards ? label.left : label.right, label.bottom},
                    target},
                   {kNone, builder.paint(ink)});
}

void drawEdgeLabel(Builder& builder, Part part, const measure::LinkedLabel& label, const Box& box) {
  builder.part = part;
  const int opened = builder.openLink(label.link, box);
  drawLabel(builder, label.label, centre(box));
  builder.closeLink(opened);
}

}  // namespace

void drawEdge(Builder& builder, int index, std::span<const Box> covers) {
  const measure::EdgeLook& look = builder.measured.edges[index];
  const measure::EdgeStyle& style = builder.measured.edgeStyles[look.style];
  const measure::EdgeTexts& texts = look.texts != kNone ? builder.measured.edgeTexts[look.texts] : kNoTexts;
  const Edge& edge = builder.scene.edges[index];
  if (edge.curve.count > 0) {
    const int opened = builder.openLink(texts.link, Region::Curve, edge.curve);
    drawEdgeStrokes(builder, edge.curve, style, covers);
    drawEnd(builder, edge, style, false, texts.tailLink);
    drawEnd(builder, edge, style, true, texts.headLink);
    builder.closeLink(opened);
  }
  if (look.texts == kNone) return;

  drawEdgeLabel(builder, Part::Label, texts.label, edge.label);
  if (style.decorated && edge.curve.count > 0 && height(edge.label) > 0)
    drawDecoration(builder, edge, edge.label, style.pen.inks.first);
  drawEdgeLabel(builder, Part::Label, texts.outerLabel, edge.outerLabel);
  drawEdgeLabel(builder, Part::HeadLabel, texts.headLabel, edge.headLabel);
  drawEdgeLabel(builder, Part::TailLabel, texts.tailLabel, edge.tailLabel);
}

}  // namespace sugi::scene
