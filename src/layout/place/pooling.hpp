// Isotonic regression by pooling adjacent violators (Ayer, Brunk, Ewing, Reid, Silverman 1955):
// the non-decreasing values that are nearest to weighted targets.
#pragma once

#include <vector>

namespace sugi::layout::place {

class Pooling {
 public:
  void clear() { pools_.clear(); }

  void add(double target, double weight) {
    Pool pool{target * weight, weight, pools_.empty() ? 1 : pools_.back().end + 1};
    while (!pools_.empty() && pools_.back().sum * pool.weight >= pool.sum * pools_.back().weight) {
      pool.sum += pools_.back().sum;
      pool.weight += pools_.back().weight;
      pools_.pop_back();
    }
    pools_.push_back(pool);
  }

  // Calls take(index, value) for each target, in order, with values kept between the limits.
  template <class Take>
  void finish(double least, double most, Take take) const {
    int index = 0;
    for (const Pool& pool : pools_) {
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
};

}  // namespace sugi::layout::place
