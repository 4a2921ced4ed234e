#include "render/raster/stroke.hpp"

namespace sugi::render {
namespace {

constexpr Point leftOf(Point direction) { return {direction.y, -direction.x}; }

class ContourTracer {
 public:
  explicit ContourTracer(Coverage& coverage) : coverage_(coverage) {}

  void add(Point point) {
    if (open_) coverage_.addEdge(last_, point);
    if (!open_) first_ = point;
    last_ = point;
    open_ = true;
  }

  void close() {
    add(first_);
    open_ = false;
  }

 private:
  Coverage& coverage_;
  Point first_;
  Point last_;
  bool open_ = false;
};

void traceJoin(Point before, Point corner, Point after, double half, ContourTracer& contour) {
  const double inLength = distance(before, corner);
  const double outLength = distance(corner, after);
  const Point in = (corner - before) * (1 / inLength);
  const Point out = (after - corner) * (1 / outLength);
  const double alignment = 1 + dot(in, out);  // twice the squared cosine of half the turn
  const double turn = cross(in, out);
  const bool inner = turn < 0;
  const bool overshoots = inner && -turn * half > alignment * std::min(inLength, outLength);
  if (alignment * kMitreLimit * kMitreLimit >= 2 && !overshoots) {
    contour.add(corner + leftOf(in + out) * (half / alignment));
    return;
  }
  contour.add(corner + leftOf(in) * half);
  if (inner) contour.add(corner);
  contour.add(corner + leftOf(out) * half);
}

// The left side, walking forwards or backwards.
void traceSide(const Polyline& line, bool backwards, double half, ContourTracer& contour) {
  const std::size_t count = line.points.size();
  const auto at = [&](std::size_t i) { return line.points[backwards ? count - 1 - i : i]; };
  if (line.closed) {
    traceJoin(at(count - 1), at(0), at(1), half, contour);
  } else {
    contour.add(at(0) + leftOf(unit(at(1) - at(0))) * half);
  }
  for (std::size_t i = 1; i + 1 < count; ++i) traceJoin(at(i - 1), at(i), at(i + 1), half, contour);
  if (line.closed) {
    traceJoin(at(count - 2), at(count - 1), at(0), half, contour);
    contour.close();
  } else {
    contour.add(at(count - 1) + leftOf(unit(at(count - 1) - at(count - 2))) * half);
  }
}

// `travelled` is the length of the line before `from`.
void addDashes(Point from, Point to, double travelled, const Pen& pen, double top, double bottom,
               Coverage& coverage, PaintBudget& budget) {
  const Point along = unit(to - from);
  const Point aside = leftOf(along) * (pen.width / 2);
  double first = 0;
  double last = distance(from, to);
  if (along.y != 0) {
    const double toTop = (top - pen.width - from.y) / along.y;
    const double toBottom = (bottom + pen.width - from.y) / along.y;
    first = std::max(first, std::min(toTop, toBottom));
    last = std::min(last, std::max(toTop, toBottom));
  }
  if (first >= last) return;
  const double period = pen.dash + pen.gap;
  for (auto dash = static_cast<std::int64_t>((travelled + first) / period);; ++dash) {
    const double dashStart = static_cast<double>(dash) * period - travelled;
    if (dashStart >= last) return;
    if (dashStart + pen.dash <= first) continue;
    const Point start = from + along * std::max(dashStart, first);
    const Point end = from + along * std::min(dashStart + pen.dash, last);
    const Point corners[] = {start + aside, end + aside, end - aside, start - aside};
    coverage.addPolygon(corners);
    budget.spend(std::ssize(corners) * kStepsPerPoint + coverage.takeCellsCrossed() * kStepsPerCell);
  }
}

}  // namespace

void addStroke(const Polyline& line, const Pen& pen, double top, double bottom, Coverage& coverage,
               PaintBudget& budget) {
  const std::size_t count = line.points.size();
  if (pen.dash == 0) {
    ContourTracer contour(coverage);
    traceSide(line, false, pen.width / 2, contour);
    traceSide(line, true, pen.width / 2, contour);
    if (!line.closed) contour.close();
    return;
  }
  double travelled = 0;
  for (std::size_t i = 0; i < (line.closed ? count : count - 1); ++i) {
    const Point from = line.points[i];
    const Point to = line.points[(i + 1) % count];
    if (std::max(from.y, to.y) > top - pen.width && std::min(from.y, to.y) < bottom + pen.width) {
      addDashes(from, to, travelled, pen, top, bottom, coverage, budget);
    }
    travelled += distance(from, to);
  }
}

PixelBox windowOfStroke(const Polyline& line, const Pen& pen, const PixelBox& window) {
  const double reach = pen.width * kMitreLimit / 2;
  const double top = window.top - reach;
  const double bottom = window.bottom + reach;
  double left = window.right + reach;
  double right = window.left - reach - 1;
  for (std::size_t i = line.closed ? 0 : 1; i < line.points.size(); ++i) {
    const Point from = line.points[i == 0 ? line.points.size() - 1 : i - 1];
    const Point to = line.points[i];
    if (std::max(from.y, to.y) < top || std::min(from.y, to.y) > bottom) continue;
    for (const Point end : {from, to}) {
      const double y = std::clamp(end.y, top, bottom);
      const double x = y == end.y ? end.x : from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
      left = std::min(left, x);
      right = std::max(right, x);
    }
  }
  const PixelBox columns = pixelsOf({left - reach, 0, right + reach, 0}, window);
  return {columns.left, window.top, columns.right, window.bottom};
}

void addGrownTriangle(std::span<const Point> corners, double penWidth, Coverage& coverage) {
  ContourTracer contour(coverage);
  traceSide({corners, true}, cross(corners[1] - corners[0], corners[2] - corners[1]) < 0, penWidth / 2,
            contour);
}

}  // namespace sugi::render
