// Linear programs over differences, by the network simplex method on their dual, a minimum-cost flow
// (Ahuja, Magnanti, Orlin 1993, chapter 11). Ranks and coordinates are both of this form
// (Gansner, Koutsofios, North, Vo 1993).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/cancellation.hpp"

namespace sugi::layout {

constexpr std::int64_t kHard = std::int64_t{1} << 60;

// With d = value[head] - value[tail], an arc costs weight * d, plus penalty for each unit that d is short
// of length. So a penalty of kHard is a constraint, and one of twice the weight costs |d - length|.
struct Arc {
  int tail = 0;
  int head = 0;
  std::int64_t length = 0;
  std::int64_t weight = 0;
  std::int64_t penalty = kHard;
};

// Starts from `values`, which need not be feasible; a good start saves work. If the work limit is reached or
// the constraints contradict each other, it returns false and leaves the values as they were.
bool minimise(std::span<const Arc> arcs, std::vector<std::int64_t>& values, std::int64_t workLimit,
              Cancellation& cancellation);

// The optimum is seldom unique, and the simplex method ends in a corner of it. This one ends midway between
// the optimum that is nearest to the variable `low` and that nearest to `high`, which must bound all others.
// An arc for which `isRigid` answers true stays exactly as long as it wants to be, if the corner has it so.
bool minimiseCentred(std::span<const Arc> arcs, std::vector<std::int64_t>& values, int low, int high,
                     const std::function<bool(int arc)>& isRigid, std::int64_t workLimit,
                     Cancellation& cancellation);

// The variables, each after the tails of its hard arcs, which must form no cycle.
std::vector<int> topologicalOrder(std::span<const Arc> arcs, int variableCount);

}  // namespace sugi::layout
