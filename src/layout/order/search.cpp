#include "layout/order/search.hpp"

#include <algorithm>

#include "layout/order/crossings.hpp"
#include "layout/order/detours.hpp"
#include "layout/order/empty_layers.hpp"
#include "layout/order/input_order.hpp"
#include "layout/order/mover.hpp"
#include "layout/order/spectral.hpp"
#include "layout/order/starts.hpp"
#include "layout/pipeline.hpp"

namespace sugi::layout::order {
namespace {

// The budget at effort 1. Work is counted in segments visited, and a round moves each vertex once.
constexpr double kRoundsOfWork = 0.95;
constexpr double kExtraRounds = 1.75;  // a crossing matters more in a graph that has few
constexpr double kMostExtraWork = 120'000;
constexpr double kTangledRound = 3'500'000;  // work beyond it counts twice: one round leaves much to gain
constexpr double kLeastWork = 60'000;        // small graphs get many rounds and restarts
constexpr double kLeastWorkWithClusters = 150'000;  // they have no spectral start, and need more restarts
constexpr double kMostWork = 80'000'000;            // a round grows with the square of a layer's width

// Beside the budget.
constexpr double kDetourShare = 0.15;
constexpr std::int64_t kPlanarDetourWork = 150'000;
constexpr int kSpectralShare = 4;  // in the cheaper steps of factorising

// What things cost.
constexpr double kWorkPerGap = 4;  // in a round, which takes each link from both ends
constexpr int kMoveSize = 20;      // any move, in gaps
constexpr int kSortWork = 16;      // for each entry that is sorted or counted

// The schedule.
constexpr int kFewCrossings = 30;            // up to here, mending the input order is tried first
constexpr double kRoundWorthStarting = 0.8;  // with less budget, fans gain more for the work
constexpr double kLeastGain = 0.02;          // of a round that is worth another
constexpr int kMostRestarts = 24;
constexpr int kRestartSweeps = 3;
constexpr std::int64_t kLargestMove = 5'000'000;  // gaps; beyond it, sums of fields might overflow

constexpr std::int64_t kLargestFan = 100'000'000;  // gaps; one fan must not outlast the budget

struct Candidate {
  Order order;
  Crossings crossings;
  std::int64_t score = 0;  // crossings and edge spans together
};

class Search {
 public:
  Search(const Graph& graph, Budget budget, const Hooks& hooks)
      : graph_(graph), budget_(budget), hooks_(hooks) {}

  Order run(const std::vector<int>& layerOf) {
    Candidate best = judged(depthFirstOrder(graph_, layerOf, kDown, nullptr));
    if (best.crossings.cost == 0) {
      shortenDetours(graph_, best.order, false, kPlanarDetourWork);
      return std::move(best.order);
    }
    plan(best);
    work_ = 0;
    const std::int64_t leastScore = best.score - best.crossings.cost;
    const auto consider = [&](Candidate candidate) {
      if (candidate.score < best.score) best = std::move(candidate);
    };
    const auto finished = [&] { return best.score <= leastScore || work_ >= limit_; };

    Order inputOrder = best.order;
    if (best.crossings.cost <= kFewCrossings * kCrossingCost) consider(improved(best, false));
    if (best.score > leastScore) {
      Candidate start = freshStart(std::move(inputOrder));
      plan(start);
      consider(improved(std::move(start), true));
    }
    Random random(1);
    for (int restart = 0; restart < kMostRestarts * budget_.effort && !finished(); ++restart) {
      const int direction = restart % 2 == 0 ? kUp : kDown;
      Order order = depthFirstOrder(graph_, layerOf, direction, &random);
      consider(improved(swept(std::move(order), direction, kRestartSweeps), true));
    }
    shortenDetours(graph_, best.order, true,
                   static_cast<std::int64_t>(kDetourShare * static_cast<double>(limit_)));
    dropEmptyLayers(graph_, best.order);
    restoreInputOrder(graph_, best.order);
    return std::move(best.order);
  }

 private:
  // Sets the budget by what a round from this start would cost.
  void plan(const Candidate& start) {
    double round = 0;
    for (const std::int64_t size : fieldSizes(start.order, reachesBy(graph_, start.crossings)))
      round += kWorkPerGap * static_cast<double>(size);
    const double wanted = kRoundsOfWork * (round + std::max(round - kTangledRound, 0.0)) +
                          std::min(kExtraRounds * round, kMostExtraWork);
    const double least = graph_.clusters.size() > 0 ? kLeastWorkWithClusters : kLeastWork;
    limit_ = static_cast<std::int64_t>(budget_.effort *
                                       std::max(least, std::min(wanted, kMostWork * budget_.share)));
    fansFirst_ = static_cast<double>(limit_) < kRoundWorthStarting * round;
  }

  Candidate judged(Order order) {
    if (hooks_.cancelled && hooks_.cancelled()) throw Cancelled();
    Candidate candidate{std::move(order), {}, 0};
    candidate.crossings = countCrossings(graph_, candidate.order, hooks_.workers);
    candidate.score = candidate.crossings.cost;
    for (const Link& link : graph_.links) {
      const int span = candidate.order.spanOf(link);
      candidate.score += std::int64_t{kSpanCost} * link.pull * span;
      work_ += kSortWork * span;
    }
    return candidate;
  }

  Candidate swept(Order order, int firstDirection, int sweeps) {
    for (int done = 0; done < sweeps; ++done) {
      sweep(graph_, order, (firstDirection + done) % 2);
      for (const Row& row : order.rows) work_ += kSortWork * sizeOf(row);
    }
    return judged(std::move(order));
  }

  // The spectral order, or else a few sweeps away from the input's.
  Candidate freshStart(Order order) {
    std::vector<double> keys;
    if (graph_.clusters.size() == 0) keys = spectralKeys(graph_, order, kSpectralShare * limit_);
    if (keys.empty()) return swept(std::move(order), kDown, kRestartSweeps);
    return judged(orderByKeys(graph_, order.layerOf, keys));
  }

  Candidate improved(Candidate best, bool restless) {
    if (best.crossings.cost == 0 || work_ >= limit_) return best;
    Candidate current = best;
    const auto judgeAgain = [&] {
      current = judged(std::move(current.order));
      if (current.score < best.score) best = current;
    };
    if (fansFirst_) {
      rerouteFans(current.order, current.crossings);
      judgeAgain();
    }
    for (bool gaining = true; gaining && current.crossings.cost > 0 && work_ < limit_;) {
      if (graph_.isSymmetric()) current.order.mirror(graph_);  // ties go to the right; this evens that out
      const std::int64_t scoreBefore = current.score;
      const double leastGain = kLeastGain * static_cast<double>(current.crossings.cost);
      reinsertVertices(current.order, current.crossings, restless);
      if (!restless || !graph_.pairs.empty()) rerouteFans(current.order, current.crossings);
      judgeAgain();
      gaining = static_cast<double>(scoreBefore - current.score) > leastGain;
    }
    return best;
  }

  // For each link, about how many gaps its field has.
  [[nodiscard]] std::vector<std::int64_t> fieldSizes(const Order& order, const Reaches& reaches) const {
    std::vector<std::int64_t> sizes(graph_.links.size(), 0);
    for (int link = 0; link < sizeOf(sizes); ++link) {
      const auto [lower, upper] = graph_.links[link].end;
      const auto windowOf = [&](int layer) { return std::min(sizeOf(order.rows[layer]), 2 * reaches[link]); };
      for (int layer = order.layerOf[upper]; layer < order.layerOf[lower]; ++layer)
        sizes[link] += (windowOf(layer) + windowOf(layer + 1)) / 2;
    }
    return sizes;
  }

  // Near a vertex, the field of each of its links is as wide as all of them spread.
  [[nodiscard]] std::int64_t widestSum(const Order& order, int vertex) const {
    const int own = order.layerOf[vertex];
    std::int64_t entries = 0;
    for (int layer = std::max(own - 1, 0); layer <= std::min(own + 1, sizeOf(order.rows) - 1); ++layer)
      entries += sizeOf(order.rows[layer]);
    return entries * graph_.degree(vertex);
  }

  // Fans by falling size, but not those whose links were all rerouted from their other ends.
  void rerouteFans(Order& order, const Crossings& crossings) {
    std::vector<std::pair<int, int>> fans;  // minus the size; twice the vertex plus the direction
    std::vector<bool> waiting(graph_.links.size());
    for (int link = 0; link < sizeOf(graph_.links); ++link) {
      waiting[link] = crossings.ofLink[link] > 0 && order.spanOf(graph_.links[link]) > 1;
    }
    for (int fan = 0; fan < 2 * sizeOf(graph_.vertices); ++fan) {
      int size = 0;
      std::int64_t endings = 0;  // each link scans the layer before its other end
      const int direction = fan % 2;
      for (const int index : graph_.leaving[direction][fan / 2]) {
        const Link& link = graph_.links[index];
        if (order.spanOf(link) == 1) continue;
        size += order.spanOf(link) - 1;
        endings += sizeOf(order.rows[order.layerOf[link.end[direction]] - stepOf(direction)]);
      }
      if (size > 0 && endings < kLargestFan) fans.emplace_back(-size, fan);
    }
    if (fans.empty()) return;
    std::stable_sort(fans.begin(), fans.end());
    Mover mover(graph_, order, reachesBy(graph_, crossings));
    for (const auto& [size, fan] : fans) {
      bool needed = false;
      for (const int link : graph_.leaving[fan % 2][fan / 2]) {
        needed = needed || waiting[link];
        waiting[link] = false;
      }
      if (needed) mover.rerouteFan(fan / 2, fan % 2);
      if (work_ + mover.work() >= limit_) break;
    }
    work_ += mover.work();
  }

  // A round: the vertices whose links are crossed, by falling crossings for the work.
  void reinsertVertices(Order& order, const Crossings& crossings, bool restless) {
    Reaches reaches = reachesBy(graph_, crossings);
    const std::vector<std::int64_t> sizes = fieldSizes(order, reaches);
    std::vector<std::pair<double, int>> queue;
    for (int vertex = 0; vertex < sizeOf(graph_.vertices); ++vertex) {
      if (graph_.vertices[vertex].pinned) continue;
      std::int64_t crossed = graph_.pairs.empty() ? 0 : 1;
      std::int64_t size = kMoveSize;
      for (const int direction : {kDown, kUp}) {
        for (const int link : graph_.leaving[direction][vertex]) {
          crossed += crossings.ofLink[link];
          size += sizes[link];
        }
      }
      if (crossed > 0 && size + widestSum(order, vertex) < kLargestMove) {
        queue.emplace_back(-static_cast<double>(crossed) / static_cast<double>(size), vertex);
      }
    }
    std::stable_sort(queue.begin(), queue.end());
    Mover mover(graph_, order, std::move(reaches));
    for (const auto& [priority, vertex] : queue) {
      mover.reinsert(vertex, restless);
      if (work_ + mover.work() >= limit_) break;
    }
    work_ += mover.work();
  }

  const Graph& graph_;
  Budget budget_;
  const Hooks& hooks_;
  std::int64_t work_ = 0;
  std::int64_t limit_ = 0;
  bool fansFirst_ = false;
};

}  // namespace

Order findOrder(const Graph& graph, const std::vector<int>& layerOf, Budget budget, const Hooks& hooks) {
  return Search(graph, budget, hooks).run(layerOf);
}

}  // namespace sugi::layout::order
