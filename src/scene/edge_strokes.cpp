#include "scene/edge_strokes.hpp"

#include "base/bezier.hpp"
#include "base/bounds.hpp"

namespace sugi::scene {
namespace {

constexpr double kStrokePitch = 2;  // of the lines of a list of colours; wider ones touch
constexpr double kTaperedEnd = 1;   // width
constexpr double kFineTolerance = 0.1;
constexpr int kLengthSteps = 16;
constexpr double kLongestShift = 2;  // at a sharp corner, in offsets

Point leftOf(Point direction) { return unit({direction.y, -direction.x}); }

// From the point to the nearest one, in the given direction, that lies elsewhere.
Point stepFrom(std::span<const Point> line, std::size_t index, int direction) {
  constexpr int kFarthest = 3;
  for (int steps = 1; steps <= kFarthest; ++steps) {
    const std::ptrdiff_t other = static_cast<std::ptrdiff_t>(index) + steps * direction;
    if (other < 0 || other >= std::ssize(line)) break;
    if (!(line[other] == line[index])) return line[other] - line[index];
  }
  return {};
}

// The shift that moves the line by 1 to the left on both sides of a corner.
Point mitreAt(std::span<const Point> line, std::size_t index) {
  const Point normal = normalAt(line, index);
  const double slant = dot(normal, leftOf(stepFrom(line, index, 1)));
  return slant > 0 ? normal * std::min(1 / slant, kLongestShift) : normal;
}

// Handles move with the end that they belong to, which keeps the curve smooth.
void drawSideBySide(Builder& builder, std::span<const Point> curve, const measure::Pen& pen) {
  Brush brush = builder.brush(pen);
  for (int i = 0; i < pen.inks.count; ++i) {
    const double offset = (i - (pen.inks.count - 1) / 2.0) * std::max(pen.width, kStrokePitch);
    builder.begin();
    for (std::size_t at = 0; at < curve.size(); ++at)
      builder.add(curve[at] + mitreAt(curve, (at + 1) / 3 * 3) * offset);
    brush.stroke = builder.paint(pen.inks.first + i);
    builder.end(MarkKind::Curve, brush);
  }
}

// The lengths along the curve at equal steps of its parameter.
std::vector<double> lengthsAlong(std::span<const Point> curve) {
  std::vector<double> lengths{0};
  Point last = curve.front();
  for (std::size_t at = 0; at + 3 < curve.size(); at += 3) {
    for (int step = 1; step <= kLengthSteps; ++step) {
      const Point point = Cubic::of(&curve[at]).at(static_cast<double>(step) / kLengthSteps);
      lengths.push_back(lengths.back() + distance(last, point));
      last = point;
    }
  }
  return lengths;
}

// The whole part counts cubics.
double parameterAt(const std::vector<double>& lengths, double share) {
  const double wanted = lengths.back() * std::min(share, 1.0);
  const auto after = std::lower_bound(lengths.begin() + 1, lengths.end() - 1, wanted);
  const double step = *after - after[-1];
  return (static_cast<double>(after - lengths.begin() - 1) + (step > 0 ? (wanted - after[-1]) / step : 1)) /
         kLengthSteps;
}

// Begins a path with the part of a curve between two parameters.
void addStretch(Builder& builder, std::span<const Point> curve, double from, double to) {
  builder.begin();
  for (auto index = static_cast<int>(from); index < to && index * 3 + 3 < std::ssize(curve); ++index) {
    const double end = std::min(to - index, 1.0);
    const Cubic piece = Cubic::of(&curve[index * 3]).before(end).after(std::max(from - index, 0.0) / end);
    if (builder.added().count == 0) builder.add(piece.from);
    builder.add({piece.fromHandle, piece.toHandle, piece.to});
  }
}

// The ranges of a curve's parameter in which it is outside all boxes, to about a point.
std::vector<std::pair<double, double>> stretchesOutside(std::span<const Point> curve,
                                                        std::span<const Box> boxes) {
  constexpr double kMostSteps = 4000;
  std::vector<std::pair<double, double>> stretches;
  bool wasOutside = false;
  for (int index = 0; index * 3 + 3 < std::ssize(curve); ++index) {
    const Cubic cubic = Cubic::of(&curve[index * 3]);
    const Box hull = spanned(curve.subspan(index * 3, 4));
    const bool near =
        std::any_of(boxes.begin(), boxes.end(), [&](const Box& box) { return overlap(box, grown(hull, 1)); });
    const int steps = near ? 1 + static_cast<int>(std::min(width(hull) + height(hull), kMostSteps)) : 1;
    for (int step = 0; step <= steps; ++step) {
      const double t = static_cast<double>(step) / steps;
      const Point point = cubic.at(t);
      const bool outside =
          std::none_of(boxes.begin(), boxes.end(), [&](const Box& box) { return contains(box, point); });
      if (outside && !wasOutside) stretches.emplace_back(index + t, 0);
      if (outside) stretches.back().second = index + t;
      wasOutside = outside;
    }
  }
  return stretches;
}

void drawInTurn(Builder& builder, std::span<const Point> curve, const measure::Pen& pen) {
  const std::vector<double> lengths = lengthsAlong(curve);
  Brush brush = builder.brush(pen);
  double share = 0;
  double from = 0;
  for (int ink = pen.inks.first; ink < pen.inks.first + pen.inks.count; ++ink) {
    share += builder.measured.inks[ink].share;
    const double to = parameterAt(lengths, share);
    if (to <= from) continue;
    addStretch(builder, curve, from, to);
    brush.stroke = builder.paint(ink);
    if (builder.added().count > 0) builder.end(MarkKind::Curve, brush);
    from = to;
  }
}

// The share of the full width at a share of the length.
double taperAt(measure::Direction direction, double share) {
  switch (direction) {
    case measure::Direction::Forward: return 1 - share;
    case measure::Direction::Back: return share;
    case measure::Direction::Both: return 1 - std::abs(2 * share - 1);
    default: return 1;
  }
}

void drawTapered(Builder& builder, std::span<const Point> curve, const measure::EdgeStyle& style) {
  std::vector<Point> line = flattened(curve, kFineTolerance);
  if (line.size() == 2) line.insert(line.begin() + 1, between(line[0], line[1], 0.5));
  std::vector<double> lengths{0};
  for (std::size_t i = 1; i < line.size(); ++i)
    lengths.push_back(lengths.back() + distance(line[i - 1], line[i]));

  const double thinnest = std::min(kTaperedEnd, style.pen.width);
  const auto side = [&](std::size_t i) {
    const double taper = taperAt(style.direction, lengths.back() > 0 ? lengths[i] / lengths.back() : 0);
    return mitreAt(line, i) * ((thinnest + (style.pen.width - thinnest) * taper) / 2);
  };
  builder.begin();
  for (std::size_t i = 0; i < line.size(); ++i) builder.add(line[i] + side(i));
  for (std::size_t i = line.size(); i-- > 0;) builder.add(line[i] - side(i));
  builder.end(MarkKind::Polygon, {builder.paint(style.pen.inks.first)});
}

}  // namespace

Point normalAt(std::span<const Point> line, std::size_t index) {
  return leftOf(unit(stepFrom(line, index, 1)) - unit(stepFrom(line, index, -1)));
}

void drawEdgeStrokes(Builder& builder, Range curve, const measure::EdgeStyle& style,
                     std::span<const Box> covers) {
  const measure::Pen& pen = style.pen;
  if (!covers.empty() && !style.tapered && !builder.measured.inks[pen.inks.first].weighted) {
    const std::span<const Point> kept = builder.scene.pointsOf(curve);
    const std::vector<Point> whole(kept.begin(), kept.end());
    for (const auto& [from, to] : stretchesOutside(whole, covers)) {
      if (to <= from) continue;
      addStretch(builder, whole, from, to);
      drawEdgeStrokes(builder, builder.added(), style, {});
    }
    return;
  }
  if (pen.inks.count == 1 && !style.tapered) return builder.mark(MarkKind::Curve, curve, builder.brush(pen));

  // Drawing moves the scene's points.
  const std::span<const Point> kept = builder.scene.pointsOf(curve);
  const std::vector<Point> points(kept.begin(), kept.end());
  if (style.tapered) return drawTapered(builder, points, style);
  builder.measured.inks[pen.inks.first].weighted ? drawInTurn(builder, points, pen)
                                                 : drawSideBySide(builder, points, pen);
}

}  // namespace sugi::scene
