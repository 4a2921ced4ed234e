#include "layout/route/rounding.hpp"

#include "base/bezier.hpp"

namespace sugi::layout::route {
namespace {

constexpr double kCalmRadius = 16;   // uneven legs may not make a bend tighter than this
constexpr double kCornerWindow = 8;  // how far a gate's corner may be above or below it
constexpr double kLeastShare = 0.2;  // of the piece between two bends, for the gentler one
constexpr double kNegligible = 0.05;

struct Bend {
  Point back;  // unit vectors along its two pieces
  Point on;
  double sharpness = 0;
  double nextLength = 0;
};

Bend bendAt(std::span<const Point> line, std::size_t at) {
  if (at + 1 >= line.size()) return {};
  const Point back = unit(line[at - 1] - line[at]);
  const Point on = unit(line[at + 1] - line[at]);
  return {back, on, length(back + on) + 1e-9, distance(line[at], line[at + 1])};
}

// The parabola with legs of length t passes through apex + a back + b on where sqrt(a) + sqrt(b) = sqrt(t).
double legToClear(Point corner, Point apex, const Bend& bend, double sine) {
  const double a = cross(corner - apex, bend.on) / sine;
  const double b = cross(bend.back, corner - apex) / sine;
  if (a < 0 || b < 0) return kFar;
  return a + b + 2 * std::sqrt(a * b);
}

double longestLeg(Point apex, const Bend& bend, const Rounding& rounding, double top, double bottom) {
  double leg = rounding.longestLeg;
  const double sine = cross(bend.back, bend.on);
  if (std::abs(sine) < 1e-9) return leg;
  auto gate = std::lower_bound(rounding.gates.begin(), rounding.gates.end(), top - kCornerWindow,
                               [](const Gate& a, double y) { return a.at.y < y; });
  for (; gate != rounding.gates.end() && gate->at.y <= bottom + kCornerWindow; ++gate) {
    if (gate->leftPost != gate->rightPost) leg = std::min(leg, legToClear(gate->corner, apex, bend, sine));
  }
  for (const Point corner : rounding.corners) leg = std::min(leg, legToClear(corner, apex, bend, sine));
  return leg;
}

void addLine(std::vector<Point>& curve, Point to) {
  const Cubic line = Cubic::line(curve.back(), to);
  curve.insert(curve.end(), {line.fromHandle, line.toHandle, to});
}

}  // namespace

void roundBends(std::span<const Point> line, const Rounding& rounding, std::vector<Point>& curve) {
  curve.assign(1, line.front());
  const auto usable = [](double piece, double straight) { return std::max(piece - straight, 0.75 * piece); };
  double roomBack = usable(distance(line[0], line[1]), rounding.straightAtStart);
  Bend bend = bendAt(line, 1);
  for (std::size_t at = 1; at + 1 < line.size(); ++at) {
    const Point apex = line[at];
    const Bend next = bendAt(line, at + 1);
    const double share =
        std::clamp(bend.sharpness / (bend.sharpness + next.sharpness), kLeastShare, 1 - kLeastShare);
    const double roomOn =
        at + 2 == line.size() ? usable(bend.nextLength, rounding.straightAtEnd) : share * bend.nextLength;
    const double leg =
        longestLeg(apex, bend, rounding, apex.y + bend.back.y * roomBack, apex.y + bend.on.y * roomOn);
    const double shorter = std::min({leg, roomBack, roomOn});
    const double longer =
        std::clamp(2 * shorter * shorter / (kCalmRadius * bend.sharpness), shorter, std::max(leg, shorter));
    const double legOn = std::min(roomOn, longer);
    const Point from = apex + bend.back * std::min(roomBack, longer);
    const Point to = apex + bend.on * legOn;
    if (distance(curve.back(), from) > kNegligible) addLine(curve, from);
    if (shorter > 0)
      curve.insert(curve.end(), {between(from, apex, 2.0 / 3), between(to, apex, 2.0 / 3), to});
    roomBack = bend.nextLength - legOn;
    bend = next;
  }
  if (curve.size() == 1 || distance(curve.back(), line.back()) > kNegligible) addLine(curve, line.back());
  curve.back() = line.back();
}

}  // namespace sugi::layout::route
