#include "layout/repair/way_round.hpp"

#include "layout/space/polyline.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout::repair {

std::vector<Point> wayRound(Point from, Point to, std::span<const Hindrance> hindrances, double limit) {
  struct Stop {
    Point at;
    double left;  // as the crow flies
    double walked = kFar;
    int before = kNone;
    bool done = false;
  };
  const auto isOpen = [&](Point a, Point b) {
    return std::none_of(hindrances.begin(), hindrances.end(),
                        [&](const Hindrance& hindrance) { return pieceMeets(a, b, hindrance.box); });
  };
  std::vector<Stop> stops{{from, distance(from, to), 0}, {to, 0}};
  for (const Hindrance& hindrance : hindrances) {
    for (const Point corner : cornersOf(grown(hindrance.box, hindrance.margin))) {
      if (isOpen(corner, corner)) stops.push_back({corner, distance(corner, to)});
    }
  }
  constexpr int kGoal = 1;
  for (int current = 0; current != kGoal;) {
    Stop& here = stops[current];
    here.done = true;
    int next = kNone;
    double least = limit;
    for (int i = 0; i < sizeOf(stops); ++i) {
      Stop& stop = stops[i];
      if (stop.done) continue;
      const double walked = here.walked + distance(here.at, stop.at);
      if (walked < stop.walked && isOpen(here.at, stop.at)) {
        stop.walked = walked;
        stop.before = current;
      }
      if (stop.walked + stop.left < least) {
        least = stop.walked + stop.left;
        next = i;
      }
    }
    if (next == kNone) return {};
    current = next;
  }
  std::vector<Point> way;
  for (int i = kGoal; i != kNone; i = stops[i].before) way.push_back(stops[i].at);
  std::reverse(way.begin(), way.end());
  return way;
}

}  // namespace sugi::layout::repair
