// Which cluster lies within which, answered in constant time from their numbers in preorder.
#pragma once

#include <vector>

#include "base/index.hpp"
#include "base/range.hpp"
#include "layout/problem.hpp"

namespace sugi::measure {

class ClusterNesting {
 public:
  // Parents come before their children.
  explicit ClusterNesting(const std::vector<layout::Cluster>& clusters) : spans_(clusters.size(), {0, 1}) {
    for (int i = sizeOf(clusters) - 1; i >= 0; --i) {
      if (clusters[i].parent != kNone) spans_[clusters[i].parent].count += spans_[i].count;
    }
    std::vector<int> nextFree(clusters.size() + 1);  // within each cluster, after that of the root
    for (int i = 0; i < sizeOf(clusters); ++i) {
      int& free = nextFree[clusters[i].parent + 1];
      spans_[i].first = free;
      free += spans_[i].count;
      nextFree[i + 1] = spans_[i].first + 1;
    }
  }

  // Whether a cluster is `inner` or lies round it. `inner` may be kNone.
  [[nodiscard]] bool holds(int cluster, int inner) const {
    if (inner == kNone) return false;
    const int offset = spans_[inner].first - spans_[cluster].first;
    return offset >= 0 && offset < spans_[cluster].count;
  }

 private:
  std::vector<Range> spans_;  // of each cluster and those within it
};

}  // namespace sugi::measure
