// An include graph's edges by node, and its strongly connected components.
#pragma once

#include <span>
#include <vector>

#include "sugi/includes.hpp"

namespace sugi::includes {

class Adjacency {
 public:
  struct Step {
    int edge = 0;
    int node = 0;  // at the far end
  };

  // Steps lead from includer to included, or the other way if `reversed`.
  Adjacency(const IncludeGraph& graph, bool reversed);

  int size() const { return static_cast<int>(first_.size()) - 1; }
  std::span<const Step> from(int node) const {
    return {steps_.data() + first_[node], steps_.data() + first_[node + 1]};
  }

 private:
  std::vector<int> first_;
  std::vector<Step> steps_;
};

// Each node's component. No step leads to a component with a higher number.
// Tarjan, "Depth-first search and linear graph algorithms" (1972), with a stack of its own.
std::vector<int> strongComponents(const Adjacency& adjacency);

}  // namespace sugi::includes
