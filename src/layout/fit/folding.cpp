#include "layout/fit/folding.hpp"

#include <queue>

#include "layout/fit/trunks.hpp"

namespace sugi::layout::fit {
namespace {

constexpr double kLeastNodeShare = 0.4;  // of a row, however many trunks pass
constexpr int kEveningSteps = 4;
constexpr int kSinkReach = 64;  // rows in which a node looks for room

template <class Key>
using EarliestFirst =
    std::priority_queue<std::pair<Key, int>, std::vector<std::pair<Key, int>>, std::greater<>>;

}  // namespace

class Folder::Filling {
 public:
  Filling(const Folder& folder, std::span<const double> turns)
      : units_(folder.units_),
        trunks_(folder.trunks_),
        turns_(turns),
        rows_(folder.ranking_.layerOf.begin(), folder.ranking_.layerOf.end()),
        waiting_(units_.count()),
        started_(trunks_.ofEdge.size(), false),
        underWay_(trunks_.kinds.size(), 0) {
    for (const int unit : units_.order) {
      waiting_[unit] = sizeOf(units_.entering[unit]);
      if (waiting_[unit] == 0) due_.emplace(rows_[unit], unit);
    }
  }

  Folding run(RowBudget budget) {
    Folding folding;
    for (; !due_.empty() || !ready_.empty(); ++row_) {
      if (ready_.empty()) row_ = std::max(row_, due_.top().first);
      fillRow(budget);
      folding.mostLanes = std::max(folding.mostLanes, lanes_);
      for (const int trunk : starting_) lanes_ += underWay_[trunk]++ == 0 ? 1 : 0;
      starting_.clear();
    }
    folding.rowCount = row_;
    for (const int unit : units_.ofNode) folding.rows.push_back(rows_[unit]);
    return folding;
  }

 private:
  void fillRow(RowBudget budget) {
    for (double used = 0;;) {
      for (; !due_.empty() && due_.top().first <= row_; due_.pop()) {
        ready_.emplace(turns_[due_.top().second], due_.top().second);
      }
      if (ready_.empty()) return;
      const int unit = ready_.top().second;
      const double room =
          std::max(budget.width - budget.lane * lanesBeside(unit), kLeastNodeShare * budget.width);
      if (used > 0 && used + units_.widths[unit] > room) return;
      used += units_.widths[unit];
      ready_.pop();
      place(unit);
    }
  }

  // The trunks that would still pass this row with the unit in it.
  [[nodiscard]] int lanesBeside(int unit) const {
    int lanes = lanes_;
    for (const int end : units_.ends[unit]) {
      const int trunk = trunks_.ofEdge[end / 2];
      if (started_[end / 2] && underWay_[trunk] == 1) --lanes;
    }
    return lanes;
  }

  void place(int unit) {
    rows_[unit] = row_;
    for (const int end : units_.ends[unit]) {
      const int trunk = trunks_.ofEdge[end / 2];
      if (!started_[end / 2]) {
        started_[end / 2] = true;
        starting_.push_back(trunk);
      } else if (underWay_[trunk]-- == 1) {
        --lanes_;
      }
    }
    for (const int index : units_.leaving[unit]) {
      const Arc& arc = units_.arcs[index];
      rows_[arc.head] = std::max(rows_[arc.head], row_ + arc.length);
      if (--waiting_[arc.head] == 0) due_.emplace(rows_[arc.head], arc.head);
    }
  }

  const Units& units_;
  const Trunks& trunks_;
  std::span<const double> turns_;
  std::vector<std::int64_t> rows_;  // for each unit; the earliest until it is placed
  std::vector<int> waiting_;        // for each unit, how many of its parents have no row
  EarliestFirst<std::int64_t> due_;
  EarliestFirst<double> ready_;
  std::vector<bool> started_;  // for each edge
  std::vector<int> underWay_;  // for each trunk, how many of its edges are
  std::vector<int> starting_;  // the trunks of the edges that start in this row
  std::int64_t row_ = 0;
  int lanes_ = 0;
};

Folder::Folder(const Problem& problem, const Units& units, const Ranking& ranking, const Trunks& trunks)
    : problem_(problem), units_(units), ranking_(ranking), trunks_(trunks) {}

Folding Folder::fill(std::span<const double> turns, RowBudget budget) const {
  return Filling(*this, turns).run(budget);
}

// Bisects for the narrowest budget that needs no more rows.
Folding Folder::fillEvenly(std::span<const double> turns, RowBudget budget) const {
  Folding best = fill(turns, budget);
  for (double step = 0, tooNarrow = budget.width / 2; step < kEveningSteps; ++step) {
    const double width = (tooNarrow + budget.width) / 2;
    Folding narrower = fill(turns, {width, budget.lane});
    if (narrower.rowCount <= best.rowCount) {
      best = std::move(narrower);
      budget.width = width;
    } else {
      tooNarrow = width;
    }
  }
  sink(best, budget);
  return best;
}

// Filling puts everything as high as it can. What is pulled down harder than up goes as low as there is room.
void Folder::sink(Folding& folding, RowBudget budget) const {
  if (folding.rowCount > units_.count()) return;  // long edges left rows empty
  std::vector<std::int64_t>& rows = folding.rows;
  const Ranking folded{{rows.begin(), rows.end()}, std::vector<double>(folding.rowCount, 1), true};
  std::vector<double> used;
  for (const int lanes : lanesOfLayers(problem_, folded, trunks_)) used.push_back(lanes * budget.lane);
  for (const int unit : units_.order) used[rows[unit]] += units_.widths[unit];
  for (auto at = units_.order.rbegin(); at != units_.order.rend(); ++at) {
    const int unit = *at;
    std::int64_t pull = 0;
    std::int64_t last = folding.rowCount - 1;
    for (const int arc : units_.entering[unit]) pull -= units_.arcs[arc].weight;
    for (const int arc : units_.leaving[unit]) {
      pull += units_.arcs[arc].weight;
      last = std::min(last, rows[units_.arcs[arc].head] - units_.arcs[arc].length);
    }
    if (pull <= 0 || problem_.nodes[unit].cluster != kNone) continue;
    for (std::int64_t row = last; row > std::max(rows[unit], last - kSinkReach); --row) {
      if (used[row] + units_.widths[unit] > budget.width) continue;
      used[rows[unit]] -= units_.widths[unit];
      used[row] += units_.widths[unit];
      rows[unit] = row;
    }
  }
  for (int node = 0; node < units_.count(); ++node) rows[node] = rows[units_.ofNode[node]];
}

std::vector<int> lanesOfLayers(const Problem& problem, const Ranking& ranking, const Trunks& trunks) {
  std::vector<int> lanes(ranking.steps.size(), 0);
  for (const auto& [top, bottom] : spansOfTrunks(problem, ranking, trunks)) {
    if (top > bottom) continue;
    ++lanes[top];
    --lanes[bottom + 1];
  }
  for (int layer = 1; layer < sizeOf(lanes); ++layer) lanes[layer] += lanes[layer - 1];
  return lanes;
}

}  // namespace sugi::layout::fit
