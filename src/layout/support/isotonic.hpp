// Isotonic regression by pooling adjacent violators (Ayer, Brunk, Ewing, Reid, Silverman 1955):
// the non-decreasing values that are nearest to weighted targets.
#pragma once

#include "layout/sides.hpp"
#include "layout/support/sequences.hpp"

namespace sugi::layout {

class IsotonicRegression {
 public:
  struct Target {
    double weightedValue;
    double weight;
  };

  // Calls take(index, value) for each index below the count, in order, with values kept within the limits.
  template <class TargetAt, class Take>
  void solve(int count, TargetAt targetAt, Interval limits, Take take) {
    if (count == 0) return;
    if (sizeOf(pools_) < count) pools_.resize(2 * static_cast<std::size_t>(count));
    Pool* const first = pools_.data();
    Pool* end = first;
    Target last = targetAt(0);  // the last pool is kept apart, so that it can stay in registers
    for (int index = 1; index < count; ++index) {
      const Target next = targetAt(index);
      if (last.weightedValue * next.weight < next.weightedValue * last.weight) {
        *end++ = {last.weightedValue, last.weight, index};
        last = next;
        continue;
      }
      last = {last.weightedValue + next.weightedValue, last.weight + next.weight};
      for (; end != first && end[-1].sum * last.weight >= last.weightedValue * end[-1].weight; --end)
        last = {last.weightedValue + end[-1].sum, last.weight + end[-1].weight};
    }
    *end++ = {last.weightedValue, last.weight, count};
    for (int index = 0; const Pool& pool : std::span(first, end)) {
      const double value = limits.nearest(pool.sum / pool.weight);
      while (index < pool.end) take(index++, value);
    }
  }

 private:
  struct Pool {
    double sum;
    double weight;
    int end;
  };

  std::vector<Pool> pools_;
};

// Spreads things along a range in their order, such as the ends of edges along the side of a node.
class Spreader {
 public:
  // `gap` is wanted from the one before. If the range is too short, all gaps shrink alike.
  void add(double target, double weight, double gap) {
    items_.push_back({target, weight, items_.empty() ? 0 : items_.back().offset + gap});
  }

  [[nodiscard]] double scaleWithin(Interval range) const {
    return items_.back().offset > range.size() ? range.size() / items_.back().offset : 1;
  }

  // Calls take(index, place) for each, and forgets them. Requires at least one.
  template <class Take>
  void finish(Interval range, Take take) {
    const double scale = scaleWithin(range);
    const auto targetAt = [&](int at) {
      const auto [target, weight, offset] = items_[at];
      return IsotonicRegression::Target{(target - scale * offset) * weight, weight};
    };
    regression_.solve(sizeOf(items_), targetAt, {range.low, range.high - scale * items_.back().offset},
                      [&](int at, double shift) { take(at, shift + scale * items_[at].offset); });
    items_.clear();
  }

 private:
  struct Item {
    double target;
    double weight;
    double offset;  // from the first, if they are packed
  };

  std::vector<Item> items_;
  IsotonicRegression regression_;
};

}  // namespace sugi::layout
