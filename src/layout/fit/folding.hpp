// Folds wide ranks into several rows, by list scheduling (Graham 1966; Coffman, Graham 1972) with a budget
// that counts the trunks which pass a row as well as its nodes.
// Ensures: what a Ranking ensures. Only a row with a single unit, or one crowded by trunks, is over the
// budget.
#pragma once

#include "layout/fit/units.hpp"
#include "layout/grid/grid.hpp"

namespace sugi::layout::fit {

struct RowBudget {
  double width = 0;
  double lane = 0;  // the room of a trunk that passes
};

struct Folding {
  std::vector<std::int64_t> rows;  // for each node
  std::int64_t rowCount = 0;
  int mostLanes = 0;  // that pass one row
};

class Folder {
 public:
  // No node moves to a row before its layer in `ranking`.
  Folder(const Problem& problem, const Units& units, const Ranking& ranking, const Trunks& trunks);

  // Rows are filled in the order of the units' turns.
  [[nodiscard]] Folding fill(std::span<const double> turns, RowBudget budget) const;

  // The same, but the rows are about equally full, and nodes lie near what they point to.
  [[nodiscard]] Folding fillEvenly(std::span<const double> turns, RowBudget budget) const;

 private:
  class Filling;

  void sink(Folding& folding, RowBudget budget) const;

  const Problem& problem_;
  const Units& units_;
  const Ranking& ranking_;
  const Trunks& trunks_;
};

// For each layer, how many trunks pass it.
std::vector<int> lanesOfLayers(const Problem& problem, const Ranking& ranking, const Trunks& trunks);

}  // namespace sugi::layout::fit
