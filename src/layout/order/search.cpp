#include "layout/order/search.hpp"

#include "base/sort.hpp"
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

// Work is counted in segments visited.
constexpr double kRoundsOfWork = 1.25;    // the budget at effort 1, in estimated rounds
constexpr double kDetourShare = 0.15;     // of the budget, on top of it
constexpr double kLeastWork = 150'000;    // small graphs get many rounds and restarts
constexpr double kMostWork = 80'000'000;  // a round grows with the square of a layer's width
constexpr int kMostRestarts = 24;
constexpr int kSortWork = 16;                     // for each entry that is sorted or counted
constexpr std::int64_t kLargestMove = 5'000'000;  // beyond it, sums of fields might overflow
constexpr double kLeastGain = 0.02;               // of a round that is worth another
constexpr int kFewCrossings = 30;                 // up to here, mending the input order is tried first

constexpr int kRestartSweeps = 3;

struct Candidate {
  Order order;
  Crossings crossings;
  std::int64_t score = 0;  // crossings and edge spans together
};

class Search {
 public:
  Search(const Graph& graph, const Hooks& hooks) : graph_(graph), hooks_(hooks) {}

  Order run(const std::vector<int>& layerOf, Budget budget) {
    Candidate best = judged(depthFirstOrder(graph_, layerOf, kDown, nullptr));
    if (best.crossings.cost == 0) {
      shortenDetours(graph_, best.order, false, static_cast<std::int64_t>(kLeastWork));
      return std::move(best.order);
    }
    const double round = 4 * static_cast<double>(roundEstimate(best.order));
    limit_ = static_cast<std::int64_t>(
        budget.effort * std::max(kLeastWork, std::min(kRoundsOfWork * round, kMostWork * budget.share)));
    fansFirst_ = static_cast<double>(limit_) < round;  // they gain more for the work than half a round
    work_ = 0;
    const std::int64_t leastScore = best.score - best.crossings.cost;
    const auto consider = [&](Candidate candidate) {
      if (candidate.score < best.score) best = std::move(candidate);
    };
    const auto finished = [&] { return best.score <= leastScore || work_ >= limit_; };

    if (best.crossings.cost <= kFewCrossings * kCrossingCost) consider(improved(best, false));
    if (best.score > leastScore) consider(improved(spectralStart(layerOf), true));
    Random random(1);
    for (int restart = 0; restart < kMostRestarts * budget.effort && !finished(); ++restart) {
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
  Candidate judged(Order order) {
    if (hooks_.cancelled && hooks_.cancelled()) throw Cancelled();
    Candidate candidate{std::move(order), {}, 0};
    candidate.crossings = countCrossings(graph_, candidate.order);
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

  Candidate spectralStart(const std::vector<int>& layerOf) {
    std::vector<double> keys;
    if (graph_.clusters.size() == 0) keys = spectralKeys(graph_, {{}, layerOf}, 4 * limit_);
    if (keys.empty()) return swept(depthFirstOrder(graph_, layerOf, kDown, nullptr), kDown, kRestartSweeps);

    return judged(orderByKeys(graph_, layerOf, keys));
  }

  Candidate improved(Candidate start, bool restless) {
    if (start.crossings.cost == 0 || work_ >= limit_) return start;
    Order order = start.order;
    Candidate current = start;
    if (fansFirst_) {
      rerouteFans(order, start.crossings);
      current = judged(std::move(order));
    }
    Candidate best = current.score < start.score ? current : std::move(start);
    for (bool gaining = true; gaining && current.crossings.cost > 0 && work_ < limit_;) {
      if (graph_.isSymmetric()) current.order.mirror(graph_);  // ties go to the right; this evens that out
      const Candidate before = std::move(current);
      order = before.order;
      reinsertVertices(order, before.crossings, restless);
      if (!restless || !graph_.pairs.empty()) rerouteFans(order, before.crossings);
      current = judged(std::move(order));
      gaining = static_cast<double>(before.score - current.score) >
                kLeastGain * static_cast<double>(before.crossings.cost);
      if (current.score < best.score) best = current;
    }
    return best;
  }

  // For each link, the entries that its field passes.
  [[nodiscard]] std::vector<std::int64_t> fieldSizes(const Order& order) const {
    std::vector<std::int64_t> above{0};
    for (const Row& row : order.rows) above.push_back(above.back() + sizeOf(row));
    std::vector<std::int64_t> sizes;
    sizes.reserve(graph_.links.size());
    for (const Link& link : graph_.links) {
      const int upper = order.layerOf[link.end[kUp]];
      const int lower = order.layerOf[link.end[kDown]];
      sizes.push_back((above[lower] + above[lower + 1] - above[upper] - above[upper + 1]) / 2);
    }
    return sizes;
  }

  [[nodiscard]] std::int64_t roundEstimate(const Order& order) const {
    std::int64_t sum = 0;
    for (const std::int64_t size : fieldSizes(order)) sum += size;
    return sum;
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
      for (const int link : graph_.leaving[fan % 2][fan / 2]) size += order.spanOf(graph_.links[link]) - 1;
      if (size > 0) fans.emplace_back(-size, fan);
    }
    if (fans.empty()) return;
    stableSort(fans.begin(), fans.end());
    Mover mover(graph_, order);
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
    const std::vector<std::int64_t> sizes = fieldSizes(order);
    std::vector<std::pair<double, int>> queue;
    for (int vertex = 0; vertex < sizeOf(graph_.vertices); ++vertex) {
      if (graph_.vertices[vertex].pinned) continue;
      std::int64_t crossed = graph_.pairs.empty() ? 0 : 1;
      std::int64_t size = sizeOf(order.rows[order.layerOf[vertex]]);
      for (const int direction : {kDown, kUp}) {
        for (const int link : graph_.leaving[direction][vertex]) {
          crossed += crossings.ofLink[link];
          size += sizes[link];
        }
      }
      if (crossed > 0 && size < kLargestMove) {
        queue.emplace_back(-static_cast<double>(crossed) / static_cast<double>(size), vertex);
      }
    }
    stableSort(queue.begin(), queue.end());
    Mover mover(graph_, order);
    for (const auto& [priority, vertex] : queue) {
      mover.reinsert(vertex, restless);
      if (work_ + mover.work() >= limit_) break;
    }
    work_ += mover.work();
  }

  const Graph& graph_;
  const Hooks& hooks_;
  std::int64_t work_ = 0;
  std::int64_t limit_ = 0;
  bool fansFirst_ = false;
};

}  // namespace

Order findOrder(const Graph& graph, const std::vector<int>& layerOf, Budget budget, const Hooks& hooks) {
  return Search(graph, hooks).run(layerOf, budget);
}

}  // namespace sugi::layout::order
