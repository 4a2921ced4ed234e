#include "layout/fold/folding.hpp"

#include <queue>

#include "layout/bundle/bundles.hpp"
#include "layout/fold/units.hpp"

namespace sugi::layout {
namespace {

constexpr double kLeastNodeShare = 0.4;  // of a row, however many bundles pass
constexpr double kRowFill = 0.9;         // the rest of a row lets edges run straight
constexpr double kColumnShare = 0.22;    // of the width limit; buses close up before they take more
constexpr double kNarrowestColumn = 4;
constexpr int kEveningSteps = 4;
constexpr int kSinkReach = 64;  // rows in which a node looks for room

template <class Key>
using EarliestFirst =
    std::priority_queue<std::pair<Key, int>, std::vector<std::pair<Key, int>>, std::greater<>>;

struct Rows {
  Ranks ofNode;
  std::int64_t count = 0;
  int mostColumns = 0;
};

bool areTooMany(int columns, double limit) { return columns * kNarrowestColumn > limit; }

// Fills rows in the order of the units' turns. No node moves to a row before its layer.
class Filling {
 public:
  Filling(const Units& units, const Ranking& ranking, const Bundles& bundles, std::span<const double> turns,
          double limit)
      : units_(units),
        bundles_(bundles),
        turns_(turns),
        limit_(limit),
        rows_(ranking.layerOf.begin(), ranking.layerOf.end()),
        waiting_(units_.count()),
        started_(bundles_.ofEdge.size(), false),
        underWay_(bundles_.hubs.size(), 0),
        boxes_(units_.boxCount) {
    for (const int unit : units_.order) {
      waiting_[unit] = sizeOf(units_.entering[unit]);
      if (waiting_[unit] == 0) due_.emplace(rows_[unit], unit);
      if (units_.boxOf[unit] != kNone) ++boxes_[units_.boxOf[unit]].unplaced;
    }
  }

  Rows run(RowBudget budget) {
    Rows folded;
    for (; !due_.empty() || !ready_.empty(); ++row_) {
      if (ready_.empty()) row_ = std::max(row_, due_.top().first);
      fillRow(budget);
      folded.mostColumns = std::max(folded.mostColumns, columns_);
      for (const int bundle : starting_) columns_ += underWay_[bundle]++ == 0 ? 1 : 0;
      starting_.clear();
    }
    folded.count = row_;
    for (const int unit : units_.ofNode) folded.ofNode.push_back(rows_[unit]);
    return folded;
  }

 private:
  // A cluster is as wide in all its rows as in the widest.
  struct OpenBox {
    double width = 0;
    double filled = 0;  // of its latest row
    std::int64_t row = -1;
    int unplaced = 0;
  };

  // By how much a unit would widen this row.
  [[nodiscard]] double growthBy(int unit) const {
    if (units_.boxOf[unit] == kNone) return units_.widths[unit];
    const OpenBox& box = boxes_[units_.boxOf[unit]];
    return std::max(0.0, (box.row == row_ ? box.filled : 0) + units_.widths[unit] - box.width);
  }

  void putInBox(int unit) {
    OpenBox& box = boxes_[units_.boxOf[unit]];
    const double growth = growthBy(unit);
    box.filled = (std::exchange(box.row, row_) == row_ ? box.filled : 0) + units_.widths[unit];
    box.width += growth;
    openWidth_ += growth - (--box.unplaced == 0 ? box.width : 0);
  }

  // Where the columns alone are too wide, thin rows would make the drawing far longer and hardly narrower.
  [[nodiscard]] double roomBeside(int columns, RowBudget budget) const {
    if (areTooMany(columns, limit_)) return columns * budget.column;
    return std::max(budget.width - columns * budget.column, kLeastNodeShare * budget.width);
  }

  void fillRow(RowBudget budget) {
    double used = openWidth_;
    for (bool empty = true;; empty = false) {
      for (; !due_.empty() && due_.top().first <= row_; due_.pop())
        ready_.emplace(turns_[due_.top().second], due_.top().second);
      if (ready_.empty()) return;
      const int unit = ready_.top().second;
      const double growth = growthBy(unit);
      if (!empty && growth > 0 && used + growth > roomBeside(columnsBeside(unit), budget)) return;
      used += growth;
      if (units_.boxOf[unit] != kNone) putInBox(unit);
      ready_.pop();
      place(unit);
    }
  }

  // The bundles that would still pass this row with the unit in it.
  [[nodiscard]] int columnsBeside(int unit) const {
    int columns = columns_;
    for (const int end : units_.ends[unit]) {
      const int bundle = bundles_.ofEdge[end / 2];
      if (started_[end / 2] && underWay_[bundle] == 1) --columns;
    }
    return columns;
  }

  void place(int unit) {
    rows_[unit] = row_;
    for (const int end : units_.ends[unit]) {
      const int bundle = bundles_.ofEdge[end / 2];
      if (!started_[end / 2]) {
        started_[end / 2] = true;
        starting_.push_back(bundle);
      } else if (underWay_[bundle]-- == 1) {
        --columns_;
      }
    }
    for (const int index : units_.leaving[unit]) {
      const Arc& arc = units_.arcs[index];
      rows_[arc.head] = std::max(rows_[arc.head], row_ + arc.length);
      if (--waiting_[arc.head] == 0) due_.emplace(rows_[arc.head], arc.head);
    }
  }

  const Units& units_;
  const Bundles& bundles_;
  std::span<const double> turns_;
  double limit_;
  Ranks rows_;                // for each unit; the earliest until it is placed
  std::vector<int> waiting_;  // for each unit, how many of its parents have no row
  EarliestFirst<std::int64_t> due_;
  EarliestFirst<double> ready_;
  std::vector<bool> started_;   // for each edge
  std::vector<int> underWay_;   // for each bundle, how many of its edges are
  std::vector<int> starting_;   // the bundles of the edges that start in this row
  std::vector<OpenBox> boxes_;  // for each cluster
  double openWidth_ = 0;        // of those that are begun and not finished
  std::int64_t row_ = 0;
  int columns_ = 0;
};

// Bisects for the narrowest budget that needs no more rows, which makes the rows about equally full.
template <class Fill>
Rows fillEvenly(Fill fill, RowBudget& budget) {
  Rows best = fill(budget);
  for (double step = 0, tooNarrow = budget.width / 2; step < kEveningSteps; ++step) {
    const double width = (tooNarrow + budget.width) / 2;
    Rows narrower = fill({width, budget.column});
    if (narrower.count <= best.count) {
      best = std::move(narrower);
      budget.width = width;
    } else {
      tooNarrow = width;
    }
  }
  return best;
}

// Filling puts everything as high as it can. What has more weight below than above then goes down.
void sink(const Problem& problem, const Units& units, const Bundles& bundles, RowBudget budget,
          Rows& folded) {
  if (folded.count > units.count()) return;  // long edges left rows empty
  Ranks& rows = folded.ofNode;
  const Ranking ranking{{rows.begin(), rows.end()}, std::vector<double>(folded.count, 1), true};
  std::vector<double> used;
  for (const int columns : columnsOfLayers(problem, ranking, bundles))
    used.push_back(columns * budget.column);
  for (const int unit : units.order) used[rows[unit]] += units.widths[unit];
  for (auto at = units.order.rbegin(); at != units.order.rend(); ++at) {
    const int unit = *at;
    std::int64_t downwards = 0;
    std::int64_t last = folded.count - 1;
    for (const int arc : units.entering[unit]) downwards -= units.arcs[arc].weight;
    for (const int arc : units.leaving[unit]) {
      downwards += units.arcs[arc].weight;
      last = std::min(last, rows[units.arcs[arc].head] - units.arcs[arc].length);
    }
    if (downwards <= 0 || problem.nodes[unit].cluster != kNone) continue;
    for (std::int64_t row = last; row > std::max(rows[unit], last - kSinkReach); --row) {
      if (used[row] + units.widths[unit] > budget.width) continue;
      used[rows[unit]] -= units.widths[unit];
      used[row] += units.widths[unit];
      rows[unit] = row;
    }
  }
  for (int node = 0; node < units.count(); ++node) rows[node] = rows[units.ofNode[node]];
}

std::vector<double> turnsAsBefore(const Units& units, const PreviousLayout& previous,
                                  const Ranking& ranking) {
  std::vector<double> turns(ranking.layerOf.begin(), ranking.layerOf.end());
  for (int unit = 0; unit < units.count(); ++unit) {
    if (!previous.placeOf(unit) && units.leaving[unit].empty()) turns[unit] += sizeOf(ranking.separations);
  }
  return turns;
}

}  // namespace

Folding foldRanks(const Problem& problem, const PreviousLayout* previous, RowBudget budget, bool buses,
                  Ranking& ranking, Cancellation& cancellation) {
  const Bundles bundles = buses ? bundleEdges(problem, ranking, true, cancellation) : singleEdges(problem);
  const Units units(problem, nodeRooms(problem, ranking, bundles));
  const double widestUnit = *std::max_element(units.widths.begin(), units.widths.end());
  if (previous == nullptr)
    budget.width = std::max(kRowFill * budget.width, std::min(widestUnit, budget.width));
  const std::vector<double> turns =
      previous != nullptr ? turnsAsBefore(units, *previous, ranking) : turnsOf(problem, units, budget.width);
  const auto fill = [&](RowBudget within) {
    cancellation.count(units.count() + sizeOf(units.arcs));
    return Filling(units, ranking, bundles, turns, problem.settings.maxWidth).run(within);
  };
  const auto fold = [&](RowBudget within) {
    if (previous != nullptr) return fill(within);  // its rows are full already, and only overflow
    Rows folded = fillEvenly(fill, within);
    sink(problem, units, bundles, within, folded);
    return folded;
  };
  Rows folded = fold(budget);
  const double column = std::max(kNarrowestColumn, std::floor(kColumnShare * problem.settings.maxWidth /
                                                              std::max(folded.mostColumns, 1)));
  if (buses && column < budget.column) {
    budget.column = column;
    folded = fold(budget);
  }
  ranking = rankingOf(problem, folded.ofNode);
  ranking.fixed = true;
  return {budget.column, folded.mostColumns, areTooMany(folded.mostColumns, problem.settings.maxWidth)};
}

}  // namespace sugi::layout
