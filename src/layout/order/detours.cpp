#include "layout/order/detours.hpp"

#include <utility>

#include "layout/order/mover.hpp"
#include "layout/place/lineup.hpp"

namespace sugi::layout::order {
namespace {

constexpr int kDetourScale = 32;  // weights are scaled up, so that tolls can be finer than a crossing
constexpr double kPointsPerCrossing = 500;  // straying this far in one layer costs as much as a crossing
constexpr double kLeastStray = 40;          // points, summed over layers, below which a link is left alone
constexpr int kRoughSweeps = 8;
constexpr double kHighestToll = 1e5;

class DetourPass {
 public:
  DetourPass(const Graph& graph, Order& order)
      : graph_(graph), order_(order), vertexXs_(graph.vertices.size()), xs_(order.rows.size()) {}

  void run(std::int64_t workLimit) {
    placeRoughly();
    const auto queue = strayLinks();
    if (queue.empty()) return;
    Mover mover(graph_, order_, kDetourScale);
    for (const auto& [stray, link] : queue) {
      reroute(mover, link);
      if (mover.work() > workLimit) return;
    }
  }

 private:
  [[nodiscard]] double halfWidth(Entry entry) const {
    return isVertex(entry) ? graph_.vertices[entry].width / 2 : 0;
  }

  void placeRoughly() {
    place::Lineup lineup;
    std::vector<std::pair<int, bool>> cameFrom(graph_.links.size());  // the item, and whether it is a vertex
    for (const Row& row : order_.rows) {
      for (int at = 0; at < sizeOf(row); ++at) {
        const int item = sizeOf(lineup.gaps);
        const Entry entry = row[at];
        lineup.gaps.push_back(halfWidth(entry));
        if (at > 0) {
          lineup.gaps.back() += halfWidth(row[at - 1]) +
                                place::spacing(graph_.separation, isVertex(row[at - 1]), isVertex(entry));
        }
        if (isVertex(entry)) {
          for (const int link : graph_.leaving[kUp][entry])
            lineup.pulls.push_back({cameFrom[link].first, item, 0, 1});
          for (const int link : graph_.leaving[kDown][entry]) cameFrom[link] = {item, true};
        } else {
          const auto [from, fromVertex] = std::exchange(cameFrom[~entry], {item, false});
          lineup.pulls.push_back({from, item, 0, fromVertex ? 1 : place::kPassingPull});
        }
      }
      lineup.endRow(row.empty() ? 0 : halfWidth(row.back()));
    }
    const std::vector<double> xs = place::sweptPositions(lineup, kRoughSweeps);
    for (int layer = 0; layer < sizeOf(xs_); ++layer) {
      xs_[layer].assign(xs.begin() + lineup.rowStarts[layer], xs.begin() + lineup.rowStarts[layer + 1]);
      for (int at = 0; at < sizeOf(xs_[layer]); ++at) {
        if (isVertex(order_.rows[layer][at])) vertexXs_[order_.rows[layer][at]] = xs_[layer][at];
      }
    }
  }

  [[nodiscard]] double straightX(int link, int layer) const {
    const auto [lower, upper] = graph_.links[link].end;
    const double share =
        static_cast<double>(layer - order_.layerOf[upper]) / order_.spanOf(graph_.links[link]);
    return vertexXs_[upper] + share * (vertexXs_[lower] - vertexXs_[upper]);
  }

  // The farthest from straight first.
  [[nodiscard]] std::vector<std::pair<double, int>> strayLinks() const {
    std::vector<double> strays(graph_.links.size(), 0);
    for (int layer = 0; layer < sizeOf(xs_); ++layer) {
      for (int at = 0; at < sizeOf(xs_[layer]); ++at) {
        const Entry entry = order_.rows[layer][at];
        if (!isVertex(entry)) strays[~entry] += std::abs(xs_[layer][at] - straightX(~entry, layer));
      }
    }
    std::vector<std::pair<double, int>> queue;
    for (int link = 0; link < sizeOf(strays); ++link) {
      if (strays[link] > kLeastStray && !graph_.links[link].pinned) queue.emplace_back(-strays[link], link);
    }
    std::sort(queue.begin(), queue.end());
    return queue;
  }

  // The point of a gap that is nearest to x.
  [[nodiscard]] double nearestInGap(int layer, int gap, double x) const {
    const std::vector<double>& xs = xs_[layer];
    if (gap < sizeOf(xs)) x = std::min(x, xs[gap]);
    return gap > 0 ? std::max(x, xs[gap - 1]) : x;
  }

  void reroute(Mover& mover, int link) {
    const int first = order_.layerOf[graph_.links[link].end[kUp]] + 1;
    formerPlaces_.clear();
    for (int layer = first; layer < order_.layerOf[graph_.links[link].end[kDown]]; ++layer) {
      const Row& row = order_.rows[layer];
      formerPlaces_.push_back(static_cast<int>(std::find(row.begin(), row.end(), ~link) - row.begin()));
    }
    const auto gaps = mover.reroute(link, [&](int layer, std::span<int> field) {
      const double perPoint = kDetourScale * kEdgeWeight / kPointsPerCrossing;
      const double x = straightX(link, layer);
      const std::vector<double>& xs = xs_[layer];
      const int middle = static_cast<int>(std::lower_bound(xs.begin(), xs.end(), x) - xs.begin());
      const auto toll = [&](double stray) {
        return static_cast<int>(std::min(stray * perPoint + 1, kHighestToll));
      };
      for (int gap = 0; gap < middle; ++gap) field[gap] += toll(x - xs[gap]);
      for (int gap = middle + 1; gap < sizeOf(field); ++gap) field[gap] += toll(xs[gap - 1] - x);
    });
    for (int passed = 0; passed < sizeOf(gaps); ++passed) {
      const int gap = gaps[passed];
      const int former = formerPlaces_[passed];
      if (gap == former || gap == former + 1) continue;
      std::vector<double>& xs = xs_[first + passed];
      xs.insert(xs.begin() + gap, nearestInGap(first + passed, gap, straightX(link, first + passed)));
      xs.erase(xs.begin() + former + (gap < former ? 1 : 0));
    }
  }

  const Graph& graph_;
  Order& order_;
  std::vector<double> vertexXs_;
  std::vector<std::vector<double>> xs_;  // kept in step with the rows
  std::vector<int> formerPlaces_;
};

}  // namespace

void shortenDetours(const Graph& graph, Order& order, std::int64_t workLimit) {
  const auto isLong = [&](const Link& link) { return order.spanOf(link) > 1; };
  if (std::any_of(graph.links.begin(), graph.links.end(), isLong)) DetourPass(graph, order).run(workLimit);
}

}  // namespace sugi::layout::order
