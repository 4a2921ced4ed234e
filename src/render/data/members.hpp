// The nodes and edges of each subgraph with those of its descendants, which the model does not list.
#pragma once

#include <algorithm>
#include <vector>

#include "base/cancellation.hpp"
#include "model/graph.hpp"

namespace sugi::render::data {

// Both ascending.
struct Members {
  std::vector<int> nodes;
  std::vector<int> edges;
};

// By subgraph, the root included.
std::vector<Members> membersOf(const model::Graph& graph, Cancellation& cancellation);

void sortDistinct(std::vector<int>& members);

inline bool holds(const std::vector<int>& ascending, int member) {
  return std::binary_search(ascending.begin(), ascending.end(), member);
}

}  // namespace sugi::render::data
