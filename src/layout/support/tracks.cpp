#include "layout/support/tracks.hpp"

#include <queue>

#include "base/geometry.hpp"
#include "layout/support/sequences.hpp"

namespace sugi::layout {
namespace {

constexpr double kBusClearance = 24;  // between two on one track, so that they are not taken for one
constexpr double kSameLine = 4;       // vertical lines that are closer cannot be told apart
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
  const int count = sizeOf(buses);
  for (int placed = 0; placed < count; ++placed) siftBus(buses, placed, placed + 1);
  for (Bus* const bus : all)
    siftBus(buses, static_cast<int>(std::find(buses.begin(), buses.end(), bus) - buses.begin()), count);
}

}  // namespace

void Bus::measure() {
  left = kFar;
  right = -kFar;
  for (std::vector<double>* xs : {&uppers, &lowers}) {
    if (xs->empty()) continue;
    std::sort(xs->begin(), xs->end());
    xs->erase(std::unique(xs->begin(), xs->end()), xs->end());
    left = std::min(left, xs->front());
    right = std::max(right, xs->back());
  }
}

// Of two that step the same way, the one that starts further along goes first. Those that turn back nest.
void sortBuses(std::span<Bus*> buses) {
  sortBy(buses, [](const Bus* bus) {
    if (bus->lowers.empty()) return std::pair{0, bus->right - bus->left};
    if (bus->uppers.empty()) return std::pair{3, bus->left - bus->right};
    const double from = bus->uppers.front();
    return bus->lowers.back() > from ? std::pair{1, -from} : std::pair{2, from};
  });
}

int packTracks(std::span<Bus*> buses, double clearance) {
  sortBy(buses, [](const Bus* bus) { return bus->left; });
  std::priority_queue<std::pair<double, int>> taken;  // minus the right end of its last bus, and the track
  std::priority_queue<int, std::vector<int>, std::greater<>> free;
  int tracks = 0;
  for (Bus* const bus : buses) {
    for (; !taken.empty() && clearance - taken.top().first <= bus->left; taken.pop())
      free.push(taken.top().second);
    if (free.empty()) free.push(tracks++);
    taken.emplace(-bus->right, bus->track = free.top());
    free.pop();
  }
  return tracks;
}

int assignTracks(std::span<Bus*> buses, Cancellation& cancellation) {
  cancellation.count(std::int64_t{sizeOf(buses)} * std::min(sizeOf(buses), kMostSortedBuses));
  if (sizeOf(buses) > kMostSortedBuses) return packTracks(buses, kBusClearance);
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

}  // namespace sugi::layout
