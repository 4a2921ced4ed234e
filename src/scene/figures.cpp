// The proportions are those of dot's drawings.
#include "scene/figures.hpp"

#include <array>

#include "base/trig.hpp"

namespace sugi::scene {
namespace {

using measure::Blend;
using measure::Form;

constexpr double kCornerCut = 12;       // of rounded corners and diagonals, where the sides are long enough
constexpr double kCircleHandle = 0.55;  // of a quarter circle, as a share of its radius
constexpr double kLidShare = 1.0 / 11;  // of a cylinder's height
constexpr Point kChord{0.6614, 0.75};   // where the diagonals of an ellipse end, as shares of its radii

std::array<Point, 4> cornersOf(const Box& box) {
  return {{{box.right, box.top}, {box.left, box.top}, {box.left, box.bottom}, {box.right, box.bottom}}};
}

// Calls visit(before, corner, after) with the points at which each corner is cut.
template <typename Visit>
void forEachCut(std::span<const Point> corners, const Visit& visit) {
  const std::size_t count = corners.size();
  double cut = kCornerCut;
  for (std::size_t i = 0; i < count; ++i)
    cut = std::min(cut, distance(corners[i], corners[(i + 1) % count]) / 3);
  for (std::size_t i = 0; i < count; ++i) {
    const Point corner = corners[i];
    visit(corner + unit(corners[(i + count - 1) % count] - corner) * cut, corner,
          corner + unit(corners[(i + 1) % count] - corner) * cut);
  }
}

void lineTo(Canvas& canvas, Point to) { canvas.add({canvas.scene.points.back(), to, to}); }

void drawRounded(Canvas& canvas, std::span<const Point> corners, Point offset, const Brush& brush) {
  canvas.begin();
  forEachCut(corners, [&](Point before, Point corner, Point after) {
    canvas.added().count == 0 ? canvas.add(before + offset) : lineTo(canvas, before + offset);
    canvas.add({between(before, corner, 0.5) + offset, between(after, corner, 0.5) + offset, after + offset});
  });
  lineTo(canvas, canvas.scene.points[canvas.added().first]);
  canvas.end(MarkKind::Curve, brush);
}

void drawPolygon(Canvas& canvas, std::span<const Point> corners, Point offset, const measure::Figure& figure,
                 const Brush& brush) {
  if (figure.rounded && !figure.diagonals) return drawRounded(canvas, corners, offset, brush);
  canvas.begin();
  for (const Point corner : corners) canvas.add(corner + offset);
  canvas.end(MarkKind::Polygon, brush);
  if (!figure.diagonals || brush.stroke == kNone) return;
  forEachCut(corners, [&](Point before, Point, Point after) {
    canvas.polyline({before + offset, after + offset}, brush);
  });
}

void drawEllipse(Canvas& canvas, const Box& box, bool diagonals, const Brush& brush) {
  const Point middle = centre(box);
  const Point radii{width(box) / 2, height(box) / 2};
  canvas.ellipse(middle, radii, brush);
  if (!diagonals || brush.stroke == kNone) return;
  for (const double side : {-1.0, 1.0}) {
    const Point end{radii.x * kChord.x, radii.y * kChord.y * side};
    canvas.polyline({middle + end, middle + Point{-end.x, end.y}}, brush);
  }
}

void drawCylinder(Canvas& canvas, const Box& box, const Brush& brush) {
  const double lid = height(box) * kLidShare;
  const double middle = centre(box).x;
  // Half an ellipse, from the last point to the other side.
  const auto arcTo = [&](double x, double bulge) {
    const Point from = canvas.scene.points.back();
    const double crown = from.y + bulge;
    const double handle = (x - middle) * kCircleHandle;
    canvas.add({{from.x, from.y + bulge * kCircleHandle},
                {middle - handle, crown},
                {middle, crown},
                {middle + handle, crown},
                {x, from.y + bulge * kCircleHandle},
                {x, from.y}});
  };
  const Point start{box.right, box.top + lid};
  canvas.keep({start});
  arcTo(box.left, -lid);
  lineTo(canvas, {box.left, box.bottom - lid});
  arcTo(box.right, lid);
  lineTo(canvas, start);
  canvas.end(MarkKind::Curve, brush);
  canvas.keep({start});
  arcTo(box.left, lid);
  canvas.end(MarkKind::Curve, brush.unfilled());
}

// Notes, folders and the like: a box with details whose size follows the corner cut.
void drawStationery(Canvas& canvas, Form form, const Box& box, double cut, const Brush& brush) {
  const auto [left, top, right, bottom] = box;
  const double fold = cut / 2;
  const double step = cut / 3;
  if (form == Form::Note) {
    canvas.polygon({{right - fold, top}, {left, top}, {left, bottom}, {right, bottom}, {right, top + fold}},
                   brush);
    canvas.polyline({{right - fold, top}, {right - fold, top + fold}, {right, top + fold}}, brush);
  } else if (form == Form::Tab) {
    canvas.polygon({{right, top},
                    {left + cut, top},
                    {left + cut, top - step},
                    {left, top - step},
                    {left, bottom},
                    {right, bottom}},
                   brush);
    canvas.polyline({{left, top}, {left + cut, top}}, brush);
  } else if (form == Form::Folder) {
    canvas.polygon({{right, top},
                    {right - cut / 4, top - step},
                    {right - 2 * cut, top - step},
                    {right - 2.25 * cut, top},
                    {left, top},
                    {left, bottom},
                    {right, bottom}},
                   brush);
  } else if (form == Form::Box3d) {
    canvas.polygon({{right, top},
                    {left + step, top},
                    {left, top + step},
                    {left, bottom},
                    {right - step, bottom},
                    {right, bottom - step}},
                   brush);
    canvas.polyline({{left, top + step}, {right - step, top + step}, {right - step, bottom}}, brush);
    canvas.polyline({{right - step, top + step}, {right, top}}, brush);
  } else {
    const double lugs[] = {top + step, bottom - 2 * step};
    canvas.keep({{right, top}, {left, top}});
    for (const double y : lugs)
      canvas.add({{left, y}, {left - step, y}, {left - step, y + step}, {left, y + step}});
    canvas.add({{left, bottom}, {right, bottom}});
    canvas.end(MarkKind::Polygon, brush);
    for (const double y : lugs)
      canvas.polyline({{left, y}, {left + step, y}, {left + step, y + step}, {left, y + step}}, brush);
  }
}

// Broad arrows, with a foot for a promoter.
void drawSignpost(Canvas& canvas, Form form, const Box& box, double cut, const Brush& brush) {
  const bool leftwards = form == Form::LeftArrow || form == Form::LeftPromoter;
  const double back = leftwards ? box.right : box.left;
  const double tip = leftwards ? box.left : box.right;
  const double headLength = (leftwards ? -cut : cut) * (form == Form::Cds ? 1 : 1.5);
  const double neck = tip - headLength;
  const double upper = box.top + cut / 2;
  const double lower = box.bottom - cut / 2;

  canvas.keep({{neck, upper}, {back, upper}});
  if (form == Form::LeftPromoter || form == Form::RightPromoter) {
    canvas.add({{back, box.bottom}, {back + headLength, box.bottom}, {back + headLength, lower}});
  } else {
    canvas.add({back, lower});
  }
  canvas.add({neck, lower});
  if (form != Form::Cds) canvas.add({neck, box.bottom});
  canvas.add({tip, centre(box).y});
  if (form != Form::Cds) canvas.add({neck, box.top});
  canvas.end(MarkKind::Polygon, brush);
}

void drawStripes(Canvas& canvas, const Box& box, Range inks) {
  Box stripe{box.left, box.top, box.left, box.bottom};
  for (int ink = inks.first; ink < inks.first + inks.count; ++ink) {
    stripe.left = stripe.right;
    stripe.right += width(box) * canvas.diagram.inks[ink].share;
    if (width(stripe) > 0) canvas.rectangle(stripe, {canvas.paint(ink)});
  }
}

// Anticlockwise from the right, in arcs of at most a quarter turn.
void drawWedges(Canvas& canvas, const Box& box, Range inks) {
  const Point middle = centre(box);
  const auto rim = [&](double angle) {
    return Point{cosine(angle) * width(box) / 2, -sine(angle) * height(box) / 2};
  };
  double angle = 0;
  for (int ink = inks.first; ink < inks.first + inks.count; ++ink) {
    const double share = canvas.diagram.inks[ink].share;
    const int arcs = static_cast<int>(std::ceil(share * 4));
    if (arcs == 0) continue;
    const double sweep = 2 * kPi * share / arcs;
    const double handle = 4.0 / 3 * sine(sweep / 4) / cosine(sweep / 4);
    canvas.keep({middle});
    lineTo(canvas, middle + rim(angle));
    for (int arc = 0; arc < arcs; ++arc, angle += sweep) {
      const Point to = middle + rim(angle + sweep);
      canvas.add({middle + rim(angle) + rim(angle + kPi / 2) * handle,
                  to - rim(angle + sweep + kPi / 2) * handle, to});
    }
    lineTo(canvas, middle);
    canvas.end(MarkKind::Curve, {canvas.paint(ink)});
  }
}

// Draws stripes or wedges; for any other fill, returns it in the brush.
Brush startFilling(Canvas& canvas, const Box& box, const measure::Fill& fill, const measure::Pen& pen) {
  Brush brush = canvas.brush(pen);
  brush.fill = canvas.paint(fill, box);
  if (fill.inks.count > 1 && fill.blend == Blend::Stripes) drawStripes(canvas, box, fill.inks);
  if (fill.inks.count > 1 && fill.blend == Blend::Wedges) drawWedges(canvas, box, fill.inks);
  return brush;
}

void drawPeriphery(Canvas& canvas, const measure::Figure& figure, int periphery, Point middle,
                   const Brush& brush) {
  const Box box = grown(boxAround(middle, figure.size), periphery * measure::kPeripheryGap);
  const double cut = std::min({kCornerCut, width(box) / 3, height(box) / 3});
  switch (figure.form) {
    case Form::Record:
      if (!figure.rounded && !figure.diagonals) return canvas.rectangle(box, brush);
      [[fallthrough]];
    case Form::Box: return drawPolygon(canvas, cornersOf(box), {}, figure, brush);
    case Form::Ellipse:
    case Form::Dot: return drawEllipse(canvas, box, figure.diagonals && periphery == 0, brush);
    case Form::Polygon:
    case Form::Star: {
      const Range corners{figure.corners.first + periphery * figure.sides, figure.sides};
      return drawPolygon(canvas, slice(canvas.diagram.problem.corners, corners), middle, figure, brush);
    }
    case Form::Underline:
      canvas.rectangle(box, {brush.fill});
      return canvas.polyline({{box.left, box.bottom}, {box.right, box.bottom}}, brush);
    case Form::Cylinder: return drawCylinder(canvas, box, brush);
    case Form::Note:
    case Form::Tab:
    case Form::Folder:
    case Form::Box3d:
    case Form::Component: return drawStationery(canvas, figure.form, box, cut, brush);
    default: return drawSignpost(canvas, figure.form, box, cut, brush);
  }
}

}  // namespace

void drawFigure(Canvas& canvas, const measure::Figure& figure, Point middle, const measure::Fill& fill,
                const measure::Pen& pen) {
  Brush brush = startFilling(canvas, boxAround(middle, figure.size), fill, pen);
  if (figure.peripheries == 0 && brush.fill != kNone) drawPeriphery(canvas, figure, 0, middle, {brush.fill});
  for (int periphery = 0; periphery < figure.peripheries; ++periphery) {
    drawPeriphery(canvas, figure, periphery, middle, brush);
    brush.fill = kNone;
  }
}

void drawBox(Canvas& canvas, const Box& box, bool rounded, const measure::Fill& fill,
             const measure::Pen& pen) {
  const Brush brush = startFilling(canvas, box, fill, pen);
  rounded ? drawRounded(canvas, cornersOf(box), {}, brush) : canvas.rectangle(box, brush);
}

}  // namespace sugi::scene
