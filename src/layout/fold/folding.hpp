// Folds wide ranks into several rows, by list scheduling (Graham 1966; Coffman, Graham 1972) with a budget
// that counts the edges which pass a row as well as its nodes.
// Requires: a ranking.
// Ensures: a fixed ranking. Only a row with a single unit, or one crowded by edges, is over the budget.
#pragma once

#include "layout/rank/ranking.hpp"

namespace sugi::layout {

struct RowBudget {
  double width = 0;
  double column = 0;  // the room of a bundle, or a single edge, that passes
};

struct Folding {
  double column = 0;      // that of the budget, unless buses had to close up
  int mostColumns = 0;    // that pass one row
  bool hopeless = false;  // those alone exceed the width limit, however they close up
};

// With a previous layout, which may be null, old nodes have the first claim to their rows.
Folding foldRanks(const Problem& problem, const PreviousLayout* previous, RowBudget budget, bool buses,
                  Ranking& ranking, Cancellation& cancellation);

}  // namespace sugi::layout
