// Which cluster lies in which. kNone stands for the whole graph.
#pragma once

#include "layout/problem.hpp"

namespace sugi::layout {

class ClusterTree {
 public:
  ClusterTree() = default;
  explicit ClusterTree(const std::vector<Cluster>& clusters);

  [[nodiscard]] int size() const { return sizeOf(parents_); }
  [[nodiscard]] int parent(int cluster) const { return parents_[cluster]; }
  [[nodiscard]] int preorderOf(int cluster) const { return entries_[cluster]; }

  // Every cluster holds itself.
  [[nodiscard]] bool holds(int outer, int inner) const {
    if (outer == kNone) return true;
    return inner != kNone && entries_[inner] >= entries_[outer] && entries_[inner] < exits_[outer];
  }

  // The cluster directly in `outer` that holds `inner`; kNone if the two are the same.
  [[nodiscard]] int childToward(int outer, int inner) const {
    if (inner == outer) return kNone;
    while (parents_[inner] != outer) inner = parents_[inner];
    return inner;
  }

  // The innermost cluster that holds both.
  [[nodiscard]] int common(int a, int b) const {
    while (!holds(a, b)) a = parents_[a];
    return a;
  }

  [[nodiscard]] int common(const Problem& problem, const Edge& edge) const {
    return common(problem.nodes[edge.tail.node].cluster, problem.nodes[edge.head.node].cluster);
  }

 private:
  std::vector<int> parents_;
  std::vector<int> entries_;  // in a preorder walk
  std::vector<int> exits_;
};

}  // namespace sugi::layout
