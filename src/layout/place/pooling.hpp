// Isotonic regression by pooling adjacent violators (Ayer, Brunk, Ewing, Reid, Silverman 1955):
// the non-decreasing values that are nearest to weighted targets.
#pragma once

#include <span>
#include <vector>

namespace sugi::layout::place {

class Pooling {
 public:
  struct Target {
    double weightedValue;
    double weight;
  };

  void clear() { count_ = 0; }

  void add(double value, double weight) {
    addAll(1, [&](int /*index*/) { return Target{value * weight, weight}; });
  }

  // Adds targetAt(index) for each index below the count.
  template <class TargetAt>
  void addAll(int count, TargetAt targetAt) {
    if (const int needed = count_ + count; static_cast<int>(pools_.size()) < needed)
      pools_.resize(2 * static_cast<std::size_t>(needed));
    Pool* const first = pools_.data();
    Pool* end = first + count_;
    const int before = count_ == 0 ? 0 : end[-1].end;
    for (int index = 0; index < count; ++index) {
      auto [sum, weight] = targetAt(index);
      for (; end != first && end[-1].sum * weight >= sum * end[-1].weight; --end) {
        sum += end[-1].sum;
        weight += end[-1].weight;
      }
      *end++ = {sum, weight, before + index + 1};
    }
    count_ = static_cast<int>(end - first);
  }

  // Calls take(index, value) for each target, in order, with values kept between the limits.
  template <class Take>
  void finish(double least, double most, Take take) const {
    int index = 0;
    for (const Pool& pool : std::span(pools_).first(count_)) {
      const double mean = pool.sum / pool.weight;
      const double value = mean < least ? least : mean > most ? most : mean;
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
  int count_ = 0;  // of those in use
};

}  // namespace sugi::layout::place
