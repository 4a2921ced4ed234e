#include "layout/order/search.hpp"

#include <cmath>

#include "layout/order/cluster_sifting.hpp"
#include "layout/order/crossings.hpp"
#include "layout/order/detours.hpp"
#include "layout/order/initial.hpp"
#include "layout/order/input_order.hpp"
#include "layout/order/reinserter.hpp"

namespace sugi::layout::order {
namespace {

// Work is counted in segments visited. A round moves each vertex once, and its work grows with the square of
// a layer's width.
constexpr double kRestartWork = 50'000;
constexpr double kMostWork = 80'000'000;

// How many rounds pay. More do in a small graph, where each crossing shows, and in a
// tangled one, where the first leaves much to gain.
double roundsWorth(double workOfRound) {
  return 300 / std::sqrt(workOfRound + 1) + 0.6 + workOfRound / 10'000'000;
}

// Beside the budget.
constexpr double kDetourShare = 0.15;
constexpr double kSiftingShare = 4;
constexpr std::int64_t kPlanarDetourWork = 150'000;
constexpr int kSpectralShare = 4;  // in the cheaper steps of factorising

// What things cost.
constexpr double kWorkPerGap = 4;  // in a round, which takes each link from both ends
constexpr int kMoveSize = 20;      // any move, in gaps
constexpr int kSortWork = 16;      // for each entry that is sorted or counted

// The schedule.
constexpr int kFewCrossings = 30;            // up to here, improving the written order is tried first
constexpr double kRoundWorthStarting = 0.8;  // with less budget, fans gain more for the work
constexpr double kLeastGain = 0.02;          // of a round that is worth another
constexpr int kMostWrittenVertices = 100;    // in more, the written order as it stands never ties
constexpr int kMostRestarts = 24;
constexpr int kMostTies = 2;  // with the best; more starts would most likely end there too
// In a small graph, an order with a few more crossings wins if its edges are much shorter.
constexpr int kMostWeighedLinks = 100;
constexpr int kRivalMargin = 3 * kCrossingCost;
constexpr double kLengthOfCrossing = 250;  // points
constexpr int kSideTrialLinks = 400;       // in all the searches that try the other side of a node
constexpr int kRestartSweeps = 3;
constexpr std::int64_t kLargestMove = 5'000'000;   // gaps; beyond it, sums of cost vectors might overflow
constexpr std::int64_t kLargestFan = 100'000'000;  // gaps; one fan must not outlast the budget

struct Trial {
  Order order;
  Crossings crossings;
  std::int64_t score = 0;  // crossings and edge spans together
  double length = 0;       // across the flow; 0 until it is needed
};

class Search {
 public:
  Search(const Graph& graph, Budget budget, Context& context)
      : graph_(graph), budget_(budget), context_(context) {}

  Order run(const std::vector<int>& layerOf) {
    Trial best = judged(depthFirstOrder(graph_, layerOf, kDown, nullptr));
    if (sizeOf(layerOf) <= kMostWrittenVertices && agreementOf(graph_, best.order).inverted > 0) {
      std::vector<double> keys(layerOf.size());
      std::iota(keys.begin(), keys.end(), 0);
      if (Trial written = judged(orderByKeys(graph_, layerOf, keys)); written.score <= best.score)
        best = std::move(written);
    }
    if (best.crossings.cost == 0) {
      const bool inverted = agreementOf(graph_, best.order).inverted > 0;
      shortenDetours(graph_, best.order, inverted, kPlanarDetourWork, context_.cancellation);
      if (inverted) best.order.dropEmptyLayers(graph_);
      return std::move(best.order);
    }
    plan(best);
    work_ = 0;
    const std::int64_t leastScore = best.score - best.crossings.cost;
    const bool weighsLength = sizeOf(graph_.links) <= kMostWeighedLinks;
    int ties = 0;
    const auto consider = [&](Trial trial) {
      ties = trial.score < best.score ? 0 : ties + (trial.score == best.score ? 1 : 0);
      if (trial.score >= best.score + kRivalMargin || !weighsLength) {
        if (trial.score < best.score) best = std::move(trial);
        return;
      }
      if (best.length == 0) best.length = roughLength(graph_, best.order, context_.cancellation);
      trial.length = roughLength(graph_, trial.order, context_.cancellation);
      const double longer = (trial.length - best.length) / kLengthOfCrossing * kCrossingCost;
      if (longer < static_cast<double>(best.score - trial.score)) best = std::move(trial);
    };
    const auto finished = [&] { return best.score <= leastScore || work_ >= limit_; };

    Order inputOrder = best.order;
    if (best.crossings.cost <= kFewCrossings * kCrossingCost) consider(improved(best, false));
    if (best.score > leastScore) {
      Trial start = freshStart(std::move(inputOrder));
      plan(start);
      consider(improved(std::move(start), true));
    }
    Random random(1);
    for (int restart = 0;
         restart < kMostRestarts * budget_.effort && ties < kMostTies * budget_.effort && !finished();
         ++restart) {
      const Vertical direction = restart % 2 == 0 ? kUp : kDown;
      Order order = depthFirstOrder(graph_, layerOf, direction, &random);
      consider(improved(swept(std::move(order), direction, kRestartSweeps), true));
    }
    const Agreement agreement = agreementOf(graph_, best.order);
    if (graph_.isSymmetric() && agreement.inverted > agreement.inOrder) best.order.mirror(graph_);
    shortenDetours(graph_, best.order, true,
                   static_cast<std::int64_t>(kDetourShare * static_cast<double>(limit_)),
                   context_.cancellation);
    best.order.dropEmptyLayers(graph_);
    sortTwins(graph_, best.order);
    return std::move(best.order);
  }

 private:
  // Sets the budget by what a round from this start would cost.
  void plan(const Trial& start) {
    double round = 0;
    for (const std::int64_t size : costVectorSizes(start.order, radiiBy(graph_, start.crossings)))
      round += kWorkPerGap * static_cast<double>(size);
    const double wanted = std::min(roundsWorth(round) * round, kMostWork * budget_.share);
    // Only restarts find the order of clusters.
    const double forRestarts = kRestartWork * std::sqrt(1.0 + graph_.clusters.size());
    limit_ = static_cast<std::int64_t>(budget_.effort * (forRestarts + wanted));
    fansFirst_ = static_cast<double>(limit_) < kRoundWorthStarting * round;
  }

  Trial judged(Order order) {
    Trial trial{std::move(order), {}, 0};
    trial.crossings = countCrossings(graph_, trial.order, context_.workers);
    trial.score = trial.crossings.cost;
    for (const Link& link : graph_.links) {
      const int span = trial.order.spanOf(link);
      trial.score += std::int64_t{kSpanCost} * link.spanWeight * span;
      work_ += kSortWork * span;
      context_.cancellation.count(span);
    }
    return trial;
  }

  Trial swept(Order order, Vertical firstDirection, int sweeps) {
    for (int done = 0; done < sweeps; ++done) {
      barycentreSweep(graph_, order, done % 2 == 0 ? firstDirection : opposite(firstDirection));
      context_.cancellation.count(sizeOf(graph_.links));
      work_ += std::int64_t{kSortWork} * order.entryCount();
    }
    return judged(std::move(order));
  }

  // The spectral order, or else a few sweeps away from the input's.
  Trial freshStart(Order order) {
    const std::vector<double> keys = spectralKeys(graph_, order, kSpectralShare * limit_);
    if (!keys.empty()) order = orderByKeys(graph_, order.layerOf, keys);
    if (graph_.clusters.size() == 0 && !keys.empty()) return judged(std::move(order));
    Trial start = swept(std::move(order), kDown, kRestartSweeps);
    if (graph_.clusters.size() < 2) return start;
    const auto work = static_cast<std::int64_t>(kSiftingShare * static_cast<double>(limit_) / kSortWork);
    return judged(siftClusters(graph_, std::move(start.order), work, context_.cancellation));
  }

  Trial improved(Trial best, bool restless) {
    if (best.crossings.cost == 0 || work_ >= limit_) return best;
    Trial current = best;
    const auto judgeAgain = [&] {
      current = judged(std::move(current.order));
      current.length = 0;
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
      if (!restless || !graph_.constraints.empty()) rerouteFans(current.order, current.crossings);
      judgeAgain();
      gaining = static_cast<double>(scoreBefore - current.score) > leastGain;
    }
    return best;
  }

  // For each link, about how many gaps its cost vector has.
  [[nodiscard]] std::vector<std::int64_t> costVectorSizes(const Order& order, const Radii& radii) const {
    std::vector<std::int64_t> sizes(graph_.links.size(), 0);
    for (int link = 0; link < sizeOf(sizes); ++link) {
      const auto [upper, lower] = graph_.links[link].end;
      const auto windowOf = [&](int layer) { return std::min(sizeOf(order.rows[layer]), 2 * radii[link]); };
      for (int layer = order.layerOf[upper]; layer < order.layerOf[lower]; ++layer)
        sizes[link] += (windowOf(layer) + windowOf(layer + 1)) / 2;
    }
    return sizes;
  }

  // Near a vertex, the cost vector of each of its links is as wide as all of them spread.
  [[nodiscard]] std::int64_t widestSum(const Order& order, int vertex) const {
    const int own = order.layerOf[vertex];
    std::int64_t entries = 0;
    for (int layer = std::max(own - 1, 0); layer <= std::min(own + 1, sizeOf(order.rows) - 1); ++layer)
      entries += sizeOf(order.rows[layer]);
    return entries * graph_.degree(vertex);
  }

  // Fans by falling size, but not those whose links were all rerouted from their other ends.
  void rerouteFans(Order& order, const Crossings& crossings) {
    std::vector<std::pair<int, int>> fans;  // minus the size; twice the vertex plus one if it leads up
    const auto directionOf = [](int fan) { return fan % 2 == 0 ? kDown : kUp; };
    std::vector<bool> waiting(graph_.links.size());
    for (int link = 0; link < sizeOf(graph_.links); ++link)
      waiting[link] = crossings.ofLink[link] > 0 && order.spanOf(graph_.links[link]) > 1;
    for (int fan = 0; fan < 2 * sizeOf(graph_.vertices); ++fan) {
      int size = 0;
      std::int64_t endings = 0;  // each link scans the layer before its other end
      const Vertical direction = directionOf(fan);
      for (const int index : graph_.leaving[direction][fan / 2]) {
        const Link& link = graph_.links[index];
        if (order.spanOf(link) == 1) continue;
        size += order.spanOf(link) - 1;
        endings += sizeOf(order.rows[order.layerOf[link.end[direction]] - stepOf(direction)]);
      }
      if (size > 0 && endings < kLargestFan) fans.emplace_back(-size, fan);
    }
    if (fans.empty()) return;
    std::sort(fans.begin(), fans.end());
    Reinserter reinserter(graph_, order, radiiBy(graph_, crossings), context_.cancellation);
    for (const auto& [size, fan] : fans) {
      bool needed = false;
      for (const int link : graph_.leaving[directionOf(fan)][fan / 2]) {
        needed = needed || waiting[link];
        waiting[link] = false;
      }
      if (needed) reinserter.rerouteFan(fan / 2, directionOf(fan), limit_ - work_);
      if (work_ + reinserter.work() >= limit_) break;
    }
    work_ += reinserter.work();
  }

  // A round: the vertices whose links are crossed, by falling crossings for the work.
  void reinsertVertices(Order& order, const Crossings& crossings, bool restless) {
    Radii radii = radiiBy(graph_, crossings);
    const std::vector<std::int64_t> sizes = costVectorSizes(order, radii);
    std::vector<std::pair<double, int>> queue;
    for (int vertex = 0; vertex < sizeOf(graph_.vertices); ++vertex) {
      if (graph_.vertices[vertex].immovable) continue;
      std::int64_t crossed = graph_.constraints.empty() ? 0 : 1;
      std::int64_t size = kMoveSize;
      for (const Vertical direction : {kDown, kUp}) {
        for (const int link : graph_.leaving[direction][vertex]) {
          crossed += crossings.ofLink[link];
          size += sizes[link];
        }
      }
      if (crossed > 0 && size + widestSum(order, vertex) < kLargestMove)
        queue.emplace_back(-static_cast<double>(crossed) / static_cast<double>(size), vertex);
    }
    std::sort(queue.begin(), queue.end());
    Reinserter reinserter(graph_, order, std::move(radii), context_.cancellation);
    for (const auto& [priority, vertex] : queue) {
      reinserter.reinsert(vertex, restless);
      if (work_ + reinserter.work() >= limit_) break;
    }
    work_ += reinserter.work();
  }

  const Graph& graph_;
  Budget budget_;
  Context& context_;
  std::int64_t work_ = 0;
  std::int64_t limit_ = 0;
  bool fansFirst_ = false;
};

void changeSides(Graph& graph, int index) {
  Link& link = graph.links[index];
  for (const Vertical end : {kUp, kDown}) {
    if (!link.turns[end]) continue;
    link.port[end] = -link.port[end];
    graph.sortLeaving(link.end[end], opposite(end));
  }
}

}  // namespace

Order findOrder(const Graph& graph, const std::vector<int>& layerOf, Budget budget, Context& context) {
  Order best = Search(graph, budget, context).run(layerOf);
  // A link that comes round its nodes does so on the left at first. The first few also try the right.
  std::optional<Graph> turned;
  std::int64_t least = 0;
  for (int index = 0, tries = 0;
       graph.hasPorts && index < sizeOf(graph.links) && tries * sizeOf(graph.links) < kSideTrialLinks;
       ++index) {
    if (!graph.links[index].turns[kUp] && !graph.links[index].turns[kDown]) continue;
    if (!turned) least = countCrossings(turned.emplace(graph), best).cost;
    if (least == 0) break;
    ++tries;
    changeSides(*turned, index);
    Order order = Search(*turned, budget, context).run(layerOf);
    if (const std::int64_t cost = countCrossings(*turned, order).cost; cost < least) {
      least = cost;
      best = std::move(order);
    } else {
      changeSides(*turned, index);
    }
  }
  return best;
}

}  // namespace sugi::layout::order
