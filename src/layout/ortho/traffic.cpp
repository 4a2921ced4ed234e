#include "layout/ortho/traffic.hpp"

namespace sugi::layout::ortho {
namespace {

constexpr double kLabelRoom = 2.5;  // kept free round a label
constexpr int kLabelStops = 12;     // tried on each half of a segment
constexpr double kLeastStride = 3;
constexpr double kOffMiddleCost = 0.2;  // for each point from the middle of the wire
constexpr double kCrosswiseCost = 10;   // for a segment across the flow
constexpr double kUnusualSideCost = 5;  // for the left, or below

}  // namespace

Traffic::Traffic(const Wiring& wiring) : wiring_(wiring), firstPart_(wiring.wires.size()) {
  for (int e = 0; e < wiring.count(); ++e) {
    if (wiring.isVisible(e)) update(e);
  }
}

void Traffic::update(int e) {
  const auto add = [&](const Box& box, bool isLabel) {
    index_.add(box, static_cast<int>(parts_.size()));
    parts_.push_back({e, isLabel});
  };
  firstPart_[e] = static_cast<int>(parts_.size());
  for (int i = 0; i < wiring_.wires[e].segmentCount(); ++i) add(wiring_.wires[e].boxOf(i), false);
  if (wiring_.hasLabel(e)) add(wiring_.labelOf(e), true);
}

bool Traffic::isFree(int e, const Box& label, const Wire& route, Obstacles& obstacles) {
  const Box room = grown(label, kLabelRoom);
  for (int i = 0; i < route.segmentCount(); ++i) {
    if (meet(room, route.boxOf(i))) return false;
  }
  const auto always = [](const Box&, auto) { return true; };
  return !obstacles.solids.any(room, always) && !obstacles.borders.any(label, always) &&
         !any(room, e, always);
}

std::optional<Point> Traffic::roomForLabel(int e, const Wire& route, Obstacles& obstacles) {
  const Size size = wiring_.problem.edges[e].label;
  double total = 0;
  for (int i = 0; i < route.segmentCount(); ++i) total += route.spanOf(i).size();
  std::optional<Point> best;
  double least = kFar;
  double walked = 0;
  for (int i = 0; i < route.segmentCount(); walked += route.spanOf(i++).size()) {
    const Axis run = route.runOf(i);
    const Interval span = route.spanOf(i);
    const double aside = kLabelGap + (run == kX ? size.height : size.width) / 2;
    const double stride = std::max(kLeastStride, span.size() / (2 * kLabelStops + 1));
    for (int stop = -kLabelStops; stop <= kLabelStops; ++stop) {
      const double along = span.middle() + stop * stride;
      if (!span.holds(along)) continue;
      const double offMiddle = walked + std::abs(along - coordinate(route.corners[i], run)) - total / 2;
      for (const double side : {1.0, -1.0}) {
        const double cost = std::abs(offMiddle) * kOffMiddleCost +
                            (run == wiring_.flow ? 0 : kCrosswiseCost) +
                            ((side > 0) == (run == kY) ? 0 : kUnusualSideCost);
        const Point place = pointAt(run, along, route.levelOf(i) + side * aside);
        if (cost >= least || !isFree(e, boxAround(place, size), route, obstacles)) continue;
        least = cost;
        best = place;
      }
    }
  }
  return best;
}

}  // namespace sugi::layout::ortho
