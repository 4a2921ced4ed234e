// Which clusters are swimlanes or bands.
#pragma once

#include "layout/problem.hpp"

namespace sugi::layout {

inline bool isSwimlane(const Problem& problem, int cluster) {
  return laneKindOf(problem, cluster) == Lanes::Along;
}
inline bool isBand(const Problem& problem, int cluster) {
  return laneKindOf(problem, cluster) == Lanes::Across;
}

inline bool hasLanes(const Problem& problem, Lanes kind) {
  for (int cluster = 0; cluster < sizeOf(problem.clusters); ++cluster) {
    if (laneKindOf(problem, cluster) == kind) return true;
  }
  return false;
}

// Swimlanes share their borders, unless an edge needs room to end at one.
inline bool swimlanesTouch(const Problem& problem) {
  for (int cluster = 0; cluster < sizeOf(problem.clusters); ++cluster) {
    if (isSwimlane(problem, cluster) && !isEmpty(problem.clusters[cluster].loops)) return false;
  }
  const auto isAtLane = [&](const End& end) {
    return end.cluster != kNone && isSwimlane(problem, end.cluster);
  };
  return std::none_of(problem.edges.begin(), problem.edges.end(),
                      [&](const Edge& edge) { return isAtLane(edge.tail) || isAtLane(edge.head); });
}

// The depth of the strip at the start of a swimlane that holds a title of this depth.
constexpr double headerFor(double title) { return title > 0 ? title + 14 : 0; }

}  // namespace sugi::layout
