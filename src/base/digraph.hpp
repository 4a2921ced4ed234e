// A bare directed graph: its edges by node, its strongly connected components and its implied edges.
#pragma once

#include <span>
#include <vector>

namespace sugi::digraph {

struct Ends {
  int from = 0;
  int to = 0;
};

// A node's steps are in the order of the edges.
class Adjacency {
 public:
  struct Step {
    int edge = 0;
    int node = 0;  // at the far end
  };

  // Steps lead against the edges if `reversed`.
  Adjacency(int nodeCount, std::span<const Ends> edges, bool reversed = false);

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

// For each edge, whether it leads to another component that a longer path or an earlier edge reaches too.
// Aho, Garey and Ullman, "The transitive reduction of a directed graph" (1972).
std::vector<char> impliedEdges(std::span<const Ends> edges, const std::vector<int>& component);

}  // namespace sugi::digraph
