// Which cluster lies in which. kNone stands for the whole graph.
#pragma once

#include <vector>

#include "layout/problem.hpp"

namespace sugi::layout {

class ClusterTree {
 public:
  ClusterTree() = default;

  // Parents come before their children.
  explicit ClusterTree(std::vector<int> parents);
  explicit ClusterTree(const std::vector<Cluster>& clusters);

  [[nodiscard]] int size() const { return static_cast<int>(parents_.size()); }
  [[nodiscard]] int parent(int cluster) const { return parents_[cluster]; }

  // Every cluster holds itself.
  [[nodiscard]] bool holds(int outer, int inner) const {
    if (outer == kNone) return true;
    return inner != kNone && entries_[inner] >= entries_[outer] && entries_[inner] < exits_[outer];
  }

  // The innermost cluster that holds both.
  [[nodiscard]] int common(int a, int b) const {
    while (!holds(a, b)) a = parents_[a];
    return a;
  }

 private:
  void number();

  std::vector<int> parents_;
  std::vector<int> entries_;  // in a preorder walk
  std::vector<int> exits_;
};

}  // namespace sugi::layout
