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

void lineTo(Builder& builder, Point to) { builder.add({builder.scene.points.back(), to, to}); }

void drawRounded(Builder& builder, std::span<const Point> corners, Point offset, const Brush& brush) {
  builder.begin();
  forEachCut(corners, [&](Point before, Point corner, Point after) {
    builder.added().count == 0 ? builder.add(before + offset) : lineTo(builder, before + offset);
    builder.add(
        {between(before, corner, 0.5) + offset, between(after, corner, 0.5) + offset, after + offset});
  });
  lineTo(builder, builder.scene.points[builder.added().first]);
  builder.end(MarkKind::Curve, brush);
}

void drawPolygon(Builder& builder, std::span<const Point> corners, Point offset,
                 const measure::Figure& figure, const Brush& brush) {
  if (figure.rounded && !figure.diagonals) return drawRounded(builder, corners, offset, brush);
  builder.begin();
  for (const Point corner : corners) builder.add(corner + offset);
  builder.end(MarkKind::Polygon, brush);
  if (!figure.diagonals || brush.stroke == kNone) return;
  forEachCut(corners, [&](Point before, Point, Point after) {
    builder.polyline({before + offset, after + offset}, brush);
  });
}

void drawEllipse(Builder& builder, const Box& box, bool diagonals, const Brush& brush) {
  const Point middle = centre(box);
  const Point radii{width(box) / 2, height(box) / 2};
  builder.ellipse(middle, radii, brush);
  if (!diagonals || brush.stroke == kNone) return;
  for (const double side : {-1.0, 1.0}) {
    const Point end{radii.x * kChord.x, radii.y * kChord.y * side};
    builder.polyline({middle + end, middle + Point{-end.x, end.y}}, brush);
  }
}

void drawCylinder(Builder& builder, const Box& box, const Brush& brush) {
  const double lid = height(box) * kLidShare;
  const double middle = centre(box).x;
  // Half an ellipse, from the last point to the other side.
  const auto arcTo = [&](double x, double bulge) {
    const Point from = builder.scene.points.back();
    const double crown = from.y + bulge;
    const double handle = (x - middle) * kCircleHandle;
    builder.add({{from.x, from.y + bulge * kCircleHandle},
                 {middle - handle, crown},
                 {middle, crown},
                 {middle + handle, crown},
                 {x, from.y + bulge * kCircleHandle},
                 {x, from.y}});
  };
  const Point start{box.right, box.top + lid};
  builder.keep({start});
  arcTo(box.left, -lid);
  lineTo(builder, {box.left, box.bottom - lid});
  arcTo(box.right, lid);
  lineTo(builder, start);
  builder.end(MarkKind::Curve, brush);
  builder.keep({start});
  arcTo(box.left, lid);
  builder.end(MarkKind::Curve, brush.unfilled());
}

// Notes, folders and the like: a box with details whose size follows the corner cut.
void drawStationery(Builder& builder, Form form, const Box& box, double cut, const Brush& brush) {
  const auto [left, top, right, bottom] = box;
  const double fold = cut / 2;
  const double step = cut / 3;
  if (form == Form::Note) {
    builder.polygon({{right - fold, top}, {left, top}, {left, bottom}, {right, bottom}, {right, top + fold}},
                    brush);
    builder.polyline({{right - fold, top}, {right - fold, top + fold}, {right, top + fold}}, brush);
  } else if (form == Form::Tab) {
    builder.polygon({{right, top},
                     {left + cut, top},
                     {left + cut, top - step},
                     {left, top - step},
                     {left, bottom},
                     {right, bottom}},
                    brush);
    builder.polyline({{left, top}, {left + cut, top}}, brush);
  } else if (form == Form::Folder) {
    builder.polygon({{right, top},
                     {right - cut / 4, top - step},
                     {right - 2 * cut, top - step},
                     {right - 2.25 * cut, top},
                     {left, top},
                     {left, bottom},
                     {right, bottom}},
                    brush);
  } else if (form == Form::Box3d) {
    builder.polygon({{right, top},
                     {left + step, top},
                     {left, top + step},
                     {left, bottom},
                     {right - step, bottom},
                     {right, bottom - step}},
                    brush);
    builder.polyline({{left, top + step}, {right - step, top + step}, {right - step, bottom}}, brush);
    builder.polyline({{right - step, top + step}, {right, top}}, brush);
  } else {
    const double lugs[] = {top + step, bottom - 2 * step};
    builder.keep({{right, top}, {left, top}});
    for (const double y : lugs)
      builder.add({{left, y}, {left - step, y}, {left - step, y + step}, {left, y + step}});
    builder.add({{left, bottom}, {right, bottom}});
    builder.end(MarkKind::Polygon, brush);
    for (const double y : lugs)
      builder.polyline({{left, y}, {left + step, y}, {left + step, y + step}, {left, y + step}}, brush);
  }
}

// Broad arrows, with a foot for a promoter.
void drawSignpost(Builder& builder, Form form, const Box& box, double cut, const Brush& brush) {
  const bool leftwards = form == Form::LeftArrow || form == Form::LeftPromoter;
  const double back = leftwards ? box.right : box.left;
  const double tip = leftwards ? box.left : box.right;
  const double headLength = (leftwards ? -cut : cut) * (form == Form::Cds ? 1 : 1.5);
  const double neck = tip - headLength;
  const double upper = box.top + cut / 2;
  const double lower = box.bottom - cut / 2;

  builder.keep({{neck, upper}, {back, upper}});
  if (form == Form::LeftPromoter || form == Form::RightPromoter) {
    builder.add({{back, box.bottom}, {back + headLength, box.bottom}, {back + headLength, lower}});
  } else {
    builder.add({back, lower});
  }
  builder.add({neck, lower});
  if (form != Form::Cds) builder.add({neck, box.bottom});
  builder.add({tip, centre(box).y});
  if (form != Form::Cds) builder.add({neck, box.top});
  builder.end(MarkKind::Polygon, brush);
}

void drawStripes(Builder& builder, const Box& box, Range inks) {
  Box stripe{box.left, box.top, box.left, box.bottom};
  for (int ink = inks.first; ink < inks.first + inks.count; ++ink) {
    stripe.left = stripe.right;
    stripe.right += width(box) * builder.measured.inks[ink].share;
    if (width(stripe) > 0) builder.rectangle(stripe, {builder.paint(ink)});
  }
}

// Anticlockwise from the right, in arcs of at most a quarter turn.
void drawWedges(Builder& builder, const Box& box, Range inks) {
  const Point middle = centre(box);
  const auto rim = [&](double angle) {
    return Point{cosine(angle) * width(box) / 2, -sine(angle) * height(box) / 2};
  };
  double angle = 0;
  for (int ink = inks.first; ink < inks.first + inks.count; ++ink) {
    const double share = builder.measured.inks[ink].share;
    const int arcs = static_cast<int>(std::ceil(share * 4));
    if (arcs == 0) continue;
    const double sweep = 2 * kPi * share / arcs;
    const double handle = 4.0 / 3 * sine(sweep / 4) / cosine(sweep / 4);
    builder.keep({middle});
    lineTo(builder, middle + rim(angle));
    for (int arc = 0; arc < arcs; ++arc, angle += sweep) {
      const Point to = middle + rim(angle + sweep);
      builder.add({middle + rim(angle) + rim(angle + kPi / 2) * handle,
                   to - rim(angle + sweep + kPi / 2) * handle, to});
    }
    lineTo(builder, middle);
    builder.end(MarkKind::Curve, {builder.paint(ink)});
  }
}

// Draws stripes or wedges; for any other fill, returns it in the brush.
Brush startFilling(Builder& builder, const Box& box, const measure::Fill& fill, const measure::Pen& pen) {
  Brush brush = builder.brush(pen);
  brush.fill = builder.paint(fill, box);
  if (fill.inks.count > 1 && fill.blend == Blend::Stripes) drawStripes(builder, box, fill.inks);
  if (fill.inks.count > 1 && fill.blend == Blend::Wedges) drawWedges(builder, box, fill.inks);
  return brush;
}

void drawPeriphery(Builder& builder, const measure::Figure& figure, int periphery, Point middle,
                   const Brush& brush) {
  const Box box = grown(boxAround(middle, figure.size), periphery * measure::kPeripheryGap);
  const double cut = std::min({kCornerCut, width(box) / 3, height(box) / 3});
  switch (figure.form) {
    case Form::Record:
      if (!figure.rounded && !figure.diagonals) return builder.rectangle(box, brush);
      [[fallthrough]];
    case Form::Box: return drawPolygon(builder, cornersOf(box), {}, figure, brush);
    case Form::Ellipse:
    case Form::Dot: return drawEllipse(builder, box, figure.diagonals && periphery == 0, brush);
    case Form::Polygon:
    case Form::Star: {
      const Range corners{figure.corners.first + periphery * figure.sides, figure.sides};
      return drawPolygon(builder, slice(builder.measured.problem.corners, corners), middle, figure, brush);
    }
    case Form::Underline:
      builder.rectangle(box, {brush.fill});
      return builder.polyline({{box.left, box.bottom}, {box.right, box.bottom}}, brush);
    case Form::Cylinder: return drawCylinder(builder, box, brush);
    case Form::Note:
    case Form::Tab:
    case Form::Folder:
    case Form::Box3d:
    case Form::Component: return drawStationery(builder, figure.form, box, cut, brush);
    default: return drawSignpost(builder, figure.form, box, cut, brush);
  }
}

}  // namespace

void drawFigure(Builder& builder, const measure::Figure& figure, Point middle, const measure::Fill& fill,
                const measure::Pen& pen) {
  Brush brush = startFilling(builder, boxAround(middle, figure.size), fill, pen);
  if (figure.peripheries == 0 && brush.fill != kNone) drawPeriphery(builder, figure, 0, middle, {brush.fill});
  for (int periphery = 0; periphery < figure.peripheries; ++periphery) {
    drawPeriphery(builder, figure, periphery, middle, brush);
    brush.fill = kNone;
  }
}

void drawBox(Builder& builder, const Box& box, bool rounded, const measure::Fill& fill,
             const measure::Pen& pen) {
  const Brush brush = startFilling(builder, box, fill, pen);
  rounded ? drawRounded(builder, cornersOf(box), {}, brush) : builder.rectangle(box, brush);
}

Range addVertices(Builder& builder, const measure::Figure& figure, int samples) {
  if (figure.form == Form::Record || figure.form == Form::Dot) return {};
  const Point half{figure.size.width / 2, figure.size.height / 2};
  if (figure.form != Form::Ellipse && figure.sides == 0)
    return builder.keep({{half.x, -half.y}, {-half.x, -half.y}, {-half.x, half.y}, half});
  builder.begin();
  for (const Point corner : slice(builder.measured.problem.corners, {figure.corners.first, figure.sides}))
    builder.add(corner);
  for (int i = 0; figure.form == Form::Ellipse && i < samples; ++i) {
    const double angle = 2 * kPi * i / samples;
    builder.add(Point{half.x * cosine(angle), -half.y * sine(angle)});
  }
  return builder.added();
}

}  // namespace sugi::scene
