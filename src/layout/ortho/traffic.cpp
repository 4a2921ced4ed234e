#include "layout/ortho/traffic.hpp"

#include <algorithm>

namespace sugi::layout::ortho {
namespace {

constexpr double kLabelRoom = kLabelGap - kHair;  // kept free round a label
constexpr int kLabelStops = 12;                   // tried on each half of a segment
constexpr double kLeastStride = 3;

constexpr double kNearOtherCost = 25;  // the label might be taken for that wire's
constexpr double kOnBorderCost = 60;
constexpr double kMostLabelCost = 5000;
constexpr std::int64_t kMostLabelWork = 100'000'000;  // boxes looked at
constexpr double kOffMiddleCost = 0.2;                // for each point from the middle of the wire
constexpr double kCrosswiseCost = 10;                 // for a segment across the flow
constexpr double kUnusualSideCost = 5;                // for the left, or below

}  // namespace

Traffic::Traffic(const Wiring& wiring) : wiring_(wiring), firstPart_(wiring.wires.size()) {
  for (int e = 0; e < wiring.count(); ++e) {
    if (wiring.isVisible(e)) update(e);
  }
}

void Traffic::update(int e) {
  const auto add = [&](const Box& box, bool isLabel) {
    index_.add(box, sizeOf(parts_));
    parts_.push_back({e, isLabel});
  };
  firstPart_[e] = sizeOf(parts_);
  for (int i = 0; i < wiring_.wires[e].segmentCount(); ++i) add(wiring_.wires[e].boxOf(i), false);
  if (!wiring_.hasLabel(e)) return;
  // Nothing may come between a label and its wire.
  const Box label = wiring_.labelOf(e);
  const Box carrier = wiring_.wires[e].boxOf(wiring_.wires[e].carrierOf(label));
  const Point foot{extent(carrier, kX).nearest(centre(label).x),
                   extent(carrier, kY).nearest(centre(label).y)};
  add(meet(grown(label, 2 * kLabelGap), carrier) ? united(label, foot) : label, true);
}

bool Traffic::runsThroughLabel(int e) {
  const Wire& wire = wiring_.wires[e];
  for (int i = 0; i < wire.segmentCount(); ++i) {
    if (any(wire.boxOf(i), e, [](const Box&, bool isLabel) { return isLabel; })) return true;
  }
  return false;
}

// Counting stops at `limit`.
double Traffic::costOfCover(int e, const Box& label, const Wire& route, Obstacles& obstacles, double limit) {
  const Box room = grown(label, kLabelRoom);
  for (int i = 0; i < route.segmentCount(); ++i) {
    if (meet(room, route.boxOf(i))) return kFar;
  }
  const auto always = [](const Box&, int) { return true; };
  if (obstacles.solids.any(room, always)) return kFar;
  double cost = obstacles.borders.any(label, always) ? kOnBorderCost : 0;
  any(grown(room, kLabelGap), e, [&](const Box& box, bool isLabel) {
    cost += !meet(box, room) ? kNearOtherCost : isLabel ? kFar : kCoveringCost;
    return cost >= limit;
  });
  return cost;
}

Traffic::LabelSpot Traffic::spotForLabel(int e, const Wire& route, Obstacles& obstacles) {
  const Size size = wiring_.problem.edges[e].label;
  double total = 0;
  for (int i = 0; i < route.segmentCount(); ++i) total += route.spanOf(i).size();
  LabelSpot best{wiring_.result.edges[e].label, kMostLabelCost};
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
                            (run == wiring_.direction ? 0 : kCrosswiseCost) +
                            ((side > 0) == (run == kY) ? 0 : kUnusualSideCost);
        const Point place = pointAt(run, along, route.levelOf(i) + side * aside);
        if (cost >= best.cost) continue;
        const double whole =
            cost + costOfCover(e, boxAround(place, size), route, obstacles, best.cost - cost);
        if (whole < best.cost) best = {place, whole};
      }
    }
  }
  return best;
}

bool putLabels(Wiring& wiring, Obstacles& obstacles) {
  std::vector<int> edges;
  for (int e = 0; e < wiring.count(); ++e) {
    if (wiring.isVisible(e) && !isEmpty(wiring.problem.edges[e].label)) edges.push_back(e);
  }
  if (edges.empty()) return false;
  std::stable_sort(edges.begin(), edges.end(),
                   [&](int a, int b) { return width(wiring.labelOf(a)) > width(wiring.labelOf(b)); });
  Traffic traffic(wiring);
  for (const int e : edges) {
    if (traffic.work() > kMostLabelWork) break;
    wiring.result.edges[e].label = traffic.spotForLabel(e, wiring.wires[e], obstacles).centre;
    wiring.wires[e].labelled = true;
    traffic.update(e);
  }
  return true;
}

}  // namespace sugi::layout::ortho
