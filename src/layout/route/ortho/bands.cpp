#include "layout/route/ortho/bands.hpp"

#include "layout/support/sequences.hpp"

namespace sugi::layout::ortho {

constexpr int kMostBandsTried = 12;

Bands::Bands(Obstacles& obstacles) {
  constexpr Box kEverywhere{-kFar, -kFar, kFar, kFar};
  for (const Axis axis : kAxes) {
    std::vector<Interval> taken;
    for (BoxIndex* boxes : {&obstacles.solids, &obstacles.titles})
      boxes->each(kEverywhere, [&](const Box& box, int) { taken.push_back(extent(box, axis)); });
    obstacles.borders.each(kEverywhere, [&](const Box& box, int) {
      if (extent(box, axis).size() == 0) taken.push_back(extent(box, axis));
    });
    sortBy(taken, [](Interval interval) { return interval.low; });
    for (double reached = taken.empty() ? 0 : taken.front().low; const Interval interval : taken) {
      if (interval.low > reached) bands_[axis].push_back({reached, interval.low});
      reached = std::max(reached, interval.high);
    }
  }
}

int Bands::widestIn(Axis axis, Interval range) const {
  const std::vector<Interval>& all = bands_[axis];
  const int first = countWhile(sizeOf(all), [&](int band) { return all[band].high <= range.low; });
  const int last = std::min(sizeOf(all), first + kMostBandsTried);
  int widest = kNone;
  for (int i = first; i < last && all[i].low < range.high; ++i) {
    if (widest == kNone || all[i].size() > all[widest].size() + 1) widest = i;
  }
  return widest;
}

bool Bands::hold(const Box& box) const {
  const Axis axis = width(box) < height(box) ? kX : kY;
  const Interval range = extent(box, axis);
  const int band = widestIn(axis, {range.low, range.low});
  return band != kNone && range.high < bands_[axis][band].high;
}

}  // namespace sugi::layout::ortho
