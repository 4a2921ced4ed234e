// What edges and rank groups demand of the ranks, as arcs. The hard ones form no cycle.
#pragma once

#include "layout/rank/ranking.hpp"
#include "layout/support/network_simplex.hpp"

namespace sugi::layout {

struct RankConstraints {
  std::vector<int> variableOf;  // for each node; the nodes of a rank group share the variable of the first
  int variableCount = 0;        // the nodes', then the top and bottom of each cluster
  std::vector<int> topOf;       // for each cluster; its bottom is the next variable. Swimlanes share theirs
  std::vector<Arc> arcs;
  std::vector<Arc> precedences;  // those of the arcs that put a whole cluster before or after something
  std::vector<int> brokenBands;  // the scopes whose bands rank groups contradict

  [[nodiscard]] Ranks ofNodes(Ranks ofVariables) const {
    for (int node = 0; node < sizeOf(variableOf); ++node) ofVariables[node] = ofVariables[variableOf[node]];
    ofVariables.resize(variableOf.size());
    return ofVariables;
  }
};

RankConstraints rankConstraints(const Problem& problem);

// Moves each set of variables that no arc ties to the rest, so that its first node has rank 0.
void liftToRankZero(const RankConstraints& constraints, Ranks& ranks);

// Ranks that keep the earlier drawing's rows together (incremental.cpp). Where a new node or edge needs room,
// a few nodes move or a new row opens, whichever changes less. Nothing if that is too much work.
std::optional<Ranks> ranksAsBefore(const Problem& problem, const PreviousLayout& previous,
                                   Cancellation& cancellation);

}  // namespace sugi::layout
