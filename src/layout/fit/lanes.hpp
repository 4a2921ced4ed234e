// Orders the rows of a folded drawing, in which each trunk runs down one lane.
#pragma once

#include "layout/fit/folding.hpp"

namespace sugi::layout::fit {

// Roughly where everything is, which is enough to order the rows.
struct Draft {
  std::vector<double> nodes;
  std::vector<int> firstLayers;            // for each trunk
  std::vector<std::vector<double>> lanes;  // for each trunk, from that layer on
};

// Each cluster is arranged alone, and is then one wide bar in the one round it.
Draft draftRows(const Problem& problem, const Ranking& ranking, const Trunks& trunks, RowBudget budget);

// The whole graph becomes one part.
Arrangement orderAsDrafted(const Problem& problem, const Ranking& ranking, const Trunks& trunks,
                           const Draft& draft);

}  // namespace sugi::layout::fit
