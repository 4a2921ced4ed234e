// Union-find with path halving (Tarjan, van Leeuwen 1984). A set is named by its smallest member.
#pragma once

#include "layout/support/sequences.hpp"

namespace sugi::layout {

class DisjointSets {
 public:
  explicit DisjointSets(int count) : parents_(numbersBelow(count)) {}

  int find(int member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(int a, int b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<int> parents_;
};

}  // namespace sugi::layout
