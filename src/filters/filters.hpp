// Changes to a graph's edges, as Graphviz's tred, acyclic and unflatten make them.
#pragma once

#include "model/graph.hpp"

namespace sugi::filters {

// Both return the edges that they removed or reversed, as those were stated. The graph must be directed.

// Leaves no edge without which the same nodes would reach each other, but for one loop at a node.
// Warns if cycles make that a choice.
std::vector<model::Edge> reduceTransitively(model::Graph& graph, Reporter& reporter);

// Reverses edges until no cycle is left but loops.
std::vector<model::Edge> makeAcyclic(model::Graph& graph, Reporter& reporter);

struct Unflattening {
  int longestLeafEdge = 0;  // leaves get a minlen from 1 to this, in turn
  bool fans = false;        // so do nodes with one edge in and one out
  int chainEdges = 0;       // nodes without edges are strung on chains of so many invisible ones
};

void unflatten(model::Graph& graph, const Unflattening& how);

}  // namespace sugi::filters
