#include "layout/route/ortho/occupancy.hpp"

#include "layout/support/sequences.hpp"

namespace sugi::layout::ortho {
namespace {

constexpr double kLabelRoom = kLabelGap - kHair;  // kept free round a label
constexpr double kNearOtherCost = 25;             // the label might be taken for that route's
constexpr double kOnBorderCost = 60;
constexpr double kMostLabelCost = 5000;
constexpr std::int64_t kMostLabelWork = 100'000'000;  // boxes looked at
constexpr double kCrosswiseCost = 10;                 // for a segment across the flow
constexpr double kUnusualSideCost = 5;                // for the left, or below

}  // namespace

Occupancy::Occupancy(OrthoRoutes& all) : all_(all), index_(all.count(), all.cancellation) {
  for (int e = 0; e < all.count(); ++e) {
    if (all.isVisible(e)) update(e);
  }
}

void Occupancy::update(int e) {
  index_.set(e, all_.routes[e].corners);
  if (!all_.hasLabel(e)) return;
  // Nothing may come between a label and its route.
  const Box label = all_.labelOf(e);
  const Box carrier = all_.routes[e].boxOf(all_.routes[e].carrierOf(label));
  const Point foot{extent(carrier, kX).nearest(centre(label).x),
                   extent(carrier, kY).nearest(centre(label).y)};
  index_.addLabel(e, meet(grown(label, 2 * kLabelGap), carrier) ? united(label, foot) : label);
}

bool Occupancy::runsThroughLabel(int e) {
  const OrthoRoute& route = all_.routes[e];
  for (int i = 0; i < route.segmentCount(); ++i) {
    if (any(route.boxOf(i), e, [](const Box&, bool isLabel) { return isLabel; })) return true;
  }
  return false;
}

// Counting stops at `limit`.
double Occupancy::costOfCover(int e, const Box& label, const OrthoRoute& route, double limit) {
  const Box room = grown(label, kLabelRoom);
  for (int i = 0; i < route.segmentCount(); ++i) {
    if (meet(room, route.boxOf(i))) return kFar;
  }
  const auto always = [](const Box&, int) { return true; };
  if (all_.obstacles.solids.any(room, always) || all_.obstacles.titles.any(room, always)) return kFar;
  double cost = all_.obstacles.borders.any(label, always) ? kOnBorderCost : 0;
  any(grown(room, kLabelGap), e, [&](const Box& box, bool isLabel) {
    cost += !meet(box, room) ? kNearOtherCost : isLabel ? kFar : kCoveringCost;
    return cost >= limit;
  });
  return cost;
}

Candidate Occupancy::placeForLabel(int e, const OrthoRoute& route) {
  const Size size = all_.problem.edges[e].label;
  Candidate best{all_.labels[e], kMostLabelCost};
  visitAlong(Walk(route.corners), size, kLabelGap, [&](Candidate candidate, Walk::Pose pose) {
    const Axis run = pose.heading.x != 0 ? kX : kY;
    const bool usualSide = run == kY ? candidate.centre.x > pose.at.x : candidate.centre.y < pose.at.y;
    double cost = candidate.cost + (run == all_.placement.flow ? 0 : kCrosswiseCost) +
                  (usualSide ? 0 : kUnusualSideCost);
    if (cost < best.cost) cost += costOfCover(e, boxAround(candidate.centre, size), route, best.cost - cost);
    if (cost < best.cost) best = {candidate.centre, cost};
    return candidate.cost < best.cost;
  });
  return best;
}

bool putLabels(OrthoRoutes& all) {
  std::vector<int> edges;
  for (int e = 0; e < all.count(); ++e) {
    if (all.isVisible(e) && !isEmpty(all.problem.edges[e].label)) edges.push_back(e);
  }
  if (edges.empty()) return false;
  sortBy(edges, [&](int e) { return -width(all.labelOf(e)); });
  Occupancy occupancy(all);
  for (const int e : edges) {
    if (occupancy.work() > kMostLabelWork) break;
    if (all.routes[e].labelled) continue;
    all.labels[e] = occupancy.placeForLabel(e, all.routes[e]).centre;
    all.routes[e].labelled = true;
    occupancy.update(e);
  }
  return true;
}

}  // namespace sugi::layout::ortho
