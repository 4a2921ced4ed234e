#include "layout/like/places.hpp"

#include <algorithm>

#include "layout/place/pooling.hpp"
#include "layout/place/wishes.hpp"
#include "layout/route/clearances.hpp"

namespace sugi::layout::like {
namespace {

constexpr int kFewestHeldItems = 150;  // a smaller drawing had better follow its changes, and stay tidy
constexpr double kMostDrift = 0.05;    // of most nodes, as a share of the width
constexpr double kHoldWeight = 1e6;

// By how much most nodes have moved; nothing if they have moved apart.
std::optional<double> commonShift(const Memory& memory, const Grid& grid) {
  std::vector<double> shifts;
  Box middles = kNoBox;
  for (int node = 0; node < sizeOf(grid.itemOf); ++node) {
    const Point middle = grid.centreOf(grid.itemOf[node]);
    middles = united(middles, middle);
    if (const auto place = memory.placeOf(node)) shifts.push_back(middle.x - place->x);
  }
  std::stable_sort(shifts.begin(), shifts.end());
  const std::size_t tenth = shifts.size() / 10;
  if (shifts[shifts.size() - 1 - tenth] - shifts[tenth] > 2 * kMostDrift * width(middles))
    return std::nullopt;
  return shifts[shifts.size() / 2];
}

}  // namespace

void holdPlaces(const Problem& problem, const Memory& memory, Grid& grid, const Room& room) {
  const auto isFlat = [](const EdgePlan& plan) {
    return plan.course == Course::Level || plan.course == Course::Arch;
  };
  if (sizeOf(grid.items) < kFewestHeldItems || !problem.clusters.empty() ||
      std::any_of(grid.edges.begin(), grid.edges.end(), isFlat)) {
    return;
  }
  const std::optional<double> shift = commonShift(memory, grid);
  if (!shift) return;
  const place::Wishes wishes(problem, grid, room.roominess);
  const Buckets itemsOf = route::itemsByLayer(grid);
  place::Pooling pooling;
  std::vector<double> packed;
  for (int layer = 0; layer < sizeOf(grid.layers); ++layer) {
    const std::span<const int> items = itemsOf[layer];
    pooling.clear();
    packed.clear();
    for (int at = 0; at < sizeOf(items); ++at) {
      const Item& item = grid.items[items[at]];
      packed.push_back(at == 0 ? 0 : packed.back() + wishes.gapBetween(grid.items[items[at - 1]], item));
      const std::optional<Point> place =
          item.kind == SlotKind::Node ? memory.placeOf(item.owner) : std::nullopt;
      pooling.add((place ? place->x + *shift : item.x) - packed.back(), place ? kHoldWeight : 1);
    }
    pooling.finish(-kFar, kFar,
                   [&](int at, double offset) { grid.items[items[at]].x = packed[at] + offset; });
  }
}

}  // namespace sugi::layout::like
