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

// The bend at line[at], to which the line came in the direction `heading`.
Bend bendAt(std::span<const Point> line, std::size_t at, Point heading) {
  if (at + 1 >= line.size()) return {};
  const Point step = line[at + 1] - line[at];
  const double size = length(step);
  const Point on = size > 0 ? step * (1 / size) : step;
  return {heading * -1, on, length(on - heading) + 1e-9, size};
}

// The parabola with legs of length t passes through apex + a back + b on where sqrt(a) + sqrt(b) = sqrt(t).
class LegLimit {
 public:
  LegLimit(Point apex, const Bend& bend, double sine)
      : apex_(apex), back_(bend.back * (1 / sine)), on_(bend.on * (1 / sine)) {}

  [[nodiscard]] double toClear(Point corner) const {
    const double a = cross(corner - apex_, on_);
    const double b = cross(back_, corner - apex_);
    const double outside = static_cast<double>(std::min(a, b) < 0) * kFar;
    return std::abs(a + b) + 2 * std::sqrt(std::abs(a * b)) + outside;
  }

 private:
  Point apex_;
  Point back_;
  Point on_;
};

// Bends come from the top, so `gates` loses those that are above this one's reach.
double longestLeg(Point apex, const Bend& bend, const Rounding& rounding, std::span<const Gate>& gates,
                  double top, double bottom) {
  double leg = rounding.longestLeg;
  const double sine = cross(bend.back, bend.on);
  if (std::abs(sine) < 1e-9) return leg;
  const LegLimit limit(apex, bend, sine);
  while (!gates.empty() && gates.front().at.y < std::min(top, bottom) - kCornerWindow)
    gates = gates.subspan(1);
  for (const Gate& gate : gates) {
    if (gate.at.y > bottom + kCornerWindow) break;
    leg = std::min(leg, limit.toClear(gate.corner));
  }
  for (const Point corner : rounding.corners) leg = std::min(leg, limit.toClear(corner));
  return leg;
}

void addCubic(std::vector<Point>& curve, const Cubic& cubic) {
  curve.push_back(cubic.fromHandle);
  curve.push_back(cubic.toHandle);
  curve.push_back(cubic.to);
}

}  // namespace

void roundBends(std::span<const Point> line, const Rounding& rounding, std::vector<Point>& curve) {
  curve.assign(1, line.front());
  const auto usable = [](double piece, double straight) { return std::max(piece - straight, 0.75 * piece); };
  const Bend start = line.size() > 2 ? bendAt(line, 0, {}) : Bend{};
  double roomBack = usable(start.nextLength, rounding.straightAtStart);
  Bend bend = bendAt(line, 1, start.on);
  std::span<const Gate> gates = rounding.gates;
  for (std::size_t at = 1; at + 1 < line.size(); ++at) {
    const Point apex = line[at];
    const Bend next = bendAt(line, at + 1, bend.on);
    const double share =
        std::clamp(bend.sharpness / (bend.sharpness + next.sharpness), kLeastShare, 1 - kLeastShare);
    const double roomOn =
        at + 2 == line.size() ? usable(bend.nextLength, rounding.straightAtEnd) : share * bend.nextLength;
    const double leg =
        longestLeg(apex, bend, rounding, gates, apex.y + bend.back.y * roomBack, apex.y + bend.on.y * roomOn);
    const double shorter = std::min({leg, roomBack, roomOn});
    const double calm = rounding.sweeping ? kFar : 2 * shorter * shorter / (kCalmRadius * bend.sharpness);
    const double longer = std::clamp(calm, shorter, std::max(leg, shorter));
    const double legOn = std::min(roomOn, longer);
    const Point from = apex + bend.back * std::min(roomBack, longer);
    const Point to = apex + bend.on * legOn;
    if (!areNear(curve.back(), from, kNegligible)) addCubic(curve, Cubic::line(curve.back(), from));
    if (shorter > 0) addCubic(curve, {from, between(from, apex, 2.0 / 3), between(to, apex, 2.0 / 3), to});
    roomBack = bend.nextLength - legOn;
    bend = next;
  }
  if (curve.size() == 1 || !areNear(curve.back(), line.back(), kNegligible)) {
    addCubic(curve, Cubic::line(curve.back(), line.back()));
  }
  curve.back() = line.back();
}

}  // namespace sugi::layout::route
