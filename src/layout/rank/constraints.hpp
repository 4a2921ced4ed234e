// What edges and rank groups demand of the ranks, as arcs without a cycle.
#pragma once

#include "layout/problem.hpp"
#include "layout/support/simplex.hpp"

namespace sugi::layout {

struct RankConstraints {
  std::vector<int> variableOf;  // for each node; the nodes of a rank group share the variable of the first
  int variableCount = 0;        // the nodes', then the top and bottom of each cluster
  std::vector<Arc> arcs;
};

RankConstraints rankConstraints(const Problem& problem);

}  // namespace sugi::layout
