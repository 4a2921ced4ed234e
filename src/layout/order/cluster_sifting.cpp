#include "layout/order/cluster_sifting.hpp"

#include "layout/order/crossings.hpp"
#include "layout/order/initial.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kSiftingSweeps = 2;

class ClusterSifter {
 public:
  ClusterSifter(const Graph& graph, Order order, Cancellation& cancellation)
      : graph_(graph),
        cancellation_(cancellation),
        best_(std::move(order)),
        siblings_(graph.clusters.size() + 1, graph.clusters.size(),
                  [&](int cluster) { return graph.clusters.parent(cluster) + 1; }),
        places_(graph.clusters.size()) {
    std::vector<double> sums(places_.size(), 0);
    std::vector<int> counts(places_.size(), 0);
    for (int layer = 0; layer < sizeOf(best_.rows); ++layer) {
      const Row& row = best_.rows[layer];
      entries_ += sizeOf(row);
      for (int at = 0; at < sizeOf(row); ++at) {
        if (!graph.isBorder(row[at])) continue;
        const int cluster = graph.vertices[row[at]].cluster;
        sums[cluster] += (at + 0.5) / sizeOf(row);
        ++counts[cluster];
      }
    }
    for (int family = 0; family < siblings_.keyCount(); ++family) {
      sortBy(siblings_.edit(family), [&](int cluster) { return sums[cluster] / counts[cluster]; });
      number(siblings_[family]);
    }
  }

  Order run(std::int64_t workLimit) {
    triesLeft_ = workLimit / (entries_ * kSiftingSweeps);
    least_ = countCrossings(graph_, best_).cost;
    tryPlaces(false);
    // Near places first, and again after any gain.
    for (int reach = 1, longest = 2; reach < longest && triesLeft_ > 0;) {
      bool gained = false;
      for (int family = 0; family < siblings_.keyCount(); ++family) {
        const std::span<int> siblings = siblings_.edit(family);
        longest = std::max(longest, sizeOf(siblings));
        for (int at = 0; at + reach < sizeOf(siblings) && triesLeft_ > 0; ++at) {
          const std::span<int> stretch = siblings.subspan(at, reach + 1);
          gained |= tryMove(siblings, stretch, kRight) || (reach > 1 && tryMove(siblings, stretch, kLeft));
        }
      }
      reach = gained ? 1 : reach + 1;
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] Interval layersOf(int cluster) const {
    return fromTo(graph_.layersOfCluster[cluster].first, graph_.layersOfCluster[cluster].last);
  }

  void number(std::span<const int> siblings) {
    for (int place = 0; const int cluster : siblings) places_[cluster] = place++;
  }

  bool tryPlaces(bool winsTies) {
    --triesLeft_;
    cancellation_.count(entries_ * kSiftingSweeps);
    Order order = best_;
    for (int sweep = 0; sweep < kSiftingSweeps; ++sweep)
      barycentreSweep(graph_, order, sweep % 2 == 0 ? kDown : kUp, places_);
    const std::int64_t cost = countCrossings(graph_, order).cost;
    if (cost > least_ || (cost == least_ && !winsTies)) return false;
    least_ = cost;
    best_ = std::move(order);
    return true;
  }

  // Moves the cluster at one end of a stretch of siblings to the other.
  bool tryMove(std::span<const int> siblings, std::span<int> stretch, Horizontal to) {
    const int moved = to == kRight ? stretch.front() : stretch.back();
    const int passed = to == kRight ? stretch.back() : stretch.front();
    if (layersOf(moved).within(layersOf(passed)).size() < 0) return false;  // they share no row
    if (graph_.laneKinds[moved] == Lanes::Along) return false;
    const auto rotate = [&](Horizontal way) {
      std::rotate(stretch.begin(), way == kRight ? stretch.begin() + 1 : stretch.end() - 1, stretch.end());
      number(siblings);
    };
    rotate(to);
    if (tryPlaces(stretch.size() == 2 && moved > passed)) return true;
    rotate(opposite(to));
    return false;
  }

  const Graph& graph_;
  Cancellation& cancellation_;
  Order best_;
  Buckets siblings_;         // from the left: those of the whole graph, then of each cluster
  std::vector<int> places_;  // for each cluster, among its siblings

  std::int64_t entries_ = 0;
  std::int64_t triesLeft_ = 0;
  std::int64_t least_ = 0;
};

}  // namespace

Order siftClusters(const Graph& graph, Order order, std::int64_t workLimit, Cancellation& cancellation) {
  return ClusterSifter(graph, std::move(order), cancellation).run(workLimit);
}

}  // namespace sugi::layout::order
