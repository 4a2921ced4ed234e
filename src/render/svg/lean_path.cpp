#include "render/svg/lean_path.hpp"

namespace sugi::render::svg {
namespace {

// Leaves out repeated commands, leading zeros, and separators where the next number cannot be misread.
class LeanPath {
 public:
  LeanPath(Buffer& out, double floor) : out_(out), floor_(floor) {}

  void moveTo(Point point) {
    command('M');
    pen_ = inTenths(point);
    pair(pen_);
  }

  void lineTo(Point point) {
    const Point step = stepTo(point);
    if (step.y == 0) {
      command('h');
      number(step.x);
    } else if (step.x == 0) {
      command('v');
      number(step.y);
    } else {
      command('l');
      pair(step);
    }
    pen_ = pen_ + step;
  }

  void curveTo(const Point* controls) {
    const Point first = stepTo(controls[0]);
    const Point second = stepTo(controls[1]);
    const Point end = stepTo(controls[2]);
    if (first == Point{} && second == Point{} && end == Point{}) return;
    if (liesAlong(first, end) && liesAlong(second, end)) return lineTo(controls[2]);
    command('c');
    pair(first);
    pair(second);
    pair(end);
    pen_ = pen_ + end;
  }

 private:
  [[nodiscard]] Point inTenths(Point point) const {
    return {static_cast<double>(nearest(point.x * 10)),
            static_cast<double>(nearest((point.y - floor_) * 10))};
  }

  [[nodiscard]] Point stepTo(Point point) const { return inTenths(point) - pen_; }

  // To within the rounding.
  static bool liesAlong(Point handle, Point chord) {
    const double aside = cross(handle, chord);
    const double along = dot(handle, chord);
    const double squared = dot(chord, chord);
    return squared > 0 && aside * aside <= squared && along >= 0 && along <= squared;
  }

  void command(char letter) {
    if (letter == command_) return;
    out_.put(letter);
    command_ = letter;
    last_ = Last::Command;
  }

  void pair(Point tenths) {
    number(tenths.x);
    number(tenths.y);
  }

  void number(double tenths) {
    const auto magnitude = static_cast<std::int64_t>(std::abs(tenths));
    const bool startsWithPoint = magnitude > 0 && magnitude < 10;
    char* at = out_.room(kNumberRoom + 3);
    if (tenths < 0) {
      *at++ = '-';
    } else if (last_ == Last::Whole || (last_ == Last::Fraction && !startsWithPoint)) {
      *at++ = ' ';
    }
    if (!startsWithPoint) at = printInteger(at, magnitude / 10);
    last_ = magnitude % 10 == 0 ? Last::Whole : Last::Fraction;
    if (last_ == Last::Fraction) at = print(print(at, '.'), static_cast<char>('0' + magnitude % 10));
    out_.commit(at);
  }

  enum class Last : std::uint8_t { Command, Whole, Fraction };

  Buffer& out_;
  double floor_;
  Point pen_;  // in tenths
  char command_ = 0;
  Last last_ = Last::Command;
};

}  // namespace

void writeLeanPath(Buffer& out, scene::MarkKind kind, std::span<const Point> points, double floor) {
  LeanPath path(out, floor);
  path.moveTo(points.front());
  if (kind == scene::MarkKind::Curve) {
    for (std::size_t at = 1; at + 2 < points.size(); at += 3) path.curveTo(&points[at]);
    return;
  }
  for (const Point point : points.subspan(1)) path.lineTo(point);
  if (kind == scene::MarkKind::Polygon) out.put('z');
}

}  // namespace sugi::render::svg
