// The places that the author gives, in `pos` and its kin, for Graphviz's engines that move nothing.
#pragma once

#include "measure/measured_graph.hpp"

namespace sugi::measure {

enum class Positions : std::uint8_t {
  Ignored,
  Pinned,  // of nodes, in inches, as neato and fdp read them
  Nodes,   // in points, as `neato -n` does
  All,     // also of edges, labels and clusters, as `neato -n2` does
};

// By the graph's `layout` and the caller's engine. Throws Refusal if they ask for a layout that sugi lacks.
Positions positionsAskedFor(const model::Graph& graph, std::string_view engine);

// Fills Problem::given, once all else is measured. Throws Refusal if a node has no place.
void readPositions(MeasuredGraph& measured, Positions positions, double farthest, Reporter& reporter);

}  // namespace sugi::measure
