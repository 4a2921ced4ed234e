// Splits a problem into its loose parts, and puts their drawings back together.
#pragma once

#include <vector>

#include "layout/result.hpp"
#include "layout/support/buckets.hpp"

namespace sugi::layout {

class Parts {
 public:
  explicit Parts(const Problem& whole);

  // Parts are numbered in the order of their first nodes.
  [[nodiscard]] int count() const { return sizeOf(members_); }

  // Replaces all of `problem` but its settings.
  void extract(int part, Problem& problem) const;

  // Copies a part's drawing into that of the whole, whose arrays have their full sizes.
  void insert(int part, const Result& drawing, Point offset, Result& whole) const;

 private:
  struct Members {
    std::vector<int> nodes;
    std::vector<int> edges;
    std::vector<int> clusters;
    std::vector<int> rankGroups;
  };

  [[nodiscard]] int localCluster(int cluster, int part) const;

  const Problem& whole_;
  std::vector<Members> members_;
  std::vector<int> localNode_;  // the number of each within its part
  std::vector<int> localCluster_;
  std::vector<int> partOfCluster_;
};

}  // namespace sugi::layout
