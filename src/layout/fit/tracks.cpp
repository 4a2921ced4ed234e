#include "layout/fit/tracks.hpp"

#include <algorithm>

#include "layout/support/buckets.hpp"

namespace sugi::layout::fit {
namespace {

constexpr double kBusClearance = 24;  // between two on one track, so that they are not taken for one
constexpr double kSameLine = 4;       // upright lines that are closer cannot be told apart
constexpr int kOverlapPrice = 20;     // in crossings
constexpr int kMostSortedBuses = 200;

bool meet(const Bus& a, const Bus& b) {
  return a.left < b.right + kBusClearance && b.left < a.right + kBusClearance;
}

int countBetween(const std::vector<double>& xs, double left, double right) {
  return static_cast<int>(std::upper_bound(xs.begin(), xs.end(), right) -
                          std::lower_bound(xs.begin(), xs.end(), left));
}

int priceOfStacking(const Bus& upper, const Bus& lower) {
  int price = countBetween(lower.uppers, upper.left, upper.right) +
              countBetween(upper.lowers, lower.left, lower.right);
  for (const double x : upper.lowers)
    price += kOverlapPrice * countBetween(lower.uppers, x - kSameLine, x + kSameLine);
  return price;
}

// Positive if `a` is better above `b`.
int preference(const Bus& a, const Bus& b) {
  return meet(a, b) ? priceOfStacking(b, a) - priceOfStacking(a, b) : 0;
}

// Sifting: each bus in turn moves to its best place among the first `count`.
void siftBus(std::span<Bus*> buses, int from, int count) {
  std::rotate(buses.begin(), buses.begin() + from, buses.begin() + from + 1);
  int best = 0;
  for (int at = 1, price = 0, least = 0; at < count; ++at) {
    price += preference(*buses[0], *buses[at]);
    if (price >= least) continue;
    least = price;
    best = at;
  }
  std::rotate(buses.begin(), buses.begin() + 1, buses.begin() + best + 1);
}

void stackBuses(std::span<Bus*> buses) {
  const std::vector<Bus*> all(buses.begin(), buses.end());
  for (int count = 1; count <= sizeOf(buses); ++count) siftBus(buses, count - 1, count);
  for (Bus* const bus : all) {
    siftBus(buses, static_cast<int>(std::find(buses.begin(), buses.end(), bus) - buses.begin()),
            sizeOf(buses));
  }
}

// The left-edge method: the fewest tracks, whatever the crossings.
int packBuses(std::span<Bus*> buses) {
  std::stable_sort(buses.begin(), buses.end(), [](const Bus* a, const Bus* b) { return a->left < b->left; });
  std::vector<const Bus*> lastOnTrack;
  for (Bus* const bus : buses) {
    const auto free = std::find_if(lastOnTrack.begin(), lastOnTrack.end(),
                                   [&](const Bus* last) { return !meet(*last, *bus); });
    bus->track = static_cast<int>(free - lastOnTrack.begin());
    if (free == lastOnTrack.end()) lastOnTrack.push_back(bus);
    lastOnTrack[bus->track] = bus;
  }
  return sizeOf(lastOnTrack);
}

}  // namespace

int assignTracks(std::span<Bus*> buses) {
  if (sizeOf(buses) > kMostSortedBuses) return packBuses(buses);
  stackBuses(buses);
  int trackCount = 0;
  std::vector<bool> taken;
  for (int at = 0; at < sizeOf(buses); ++at) {
    Bus& bus = *buses[at];
    taken.assign(trackCount + 1, false);
    for (const Bus* const above : buses.first(at)) {
      if (!meet(*above, bus)) continue;
      taken[above->track] = true;
      if (preference(*above, bus) > 0) bus.track = std::max(bus.track, above->track + 1);
    }
    while (taken[bus.track]) ++bus.track;
    trackCount = std::max(trackCount, bus.track + 1);
  }
  return trackCount;
}

}  // namespace sugi::layout::fit
