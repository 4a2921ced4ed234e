// Chooses the point in each node that a normal edge aims at, so that the ends on one side are spread apart.
#pragma once

#include "layout/layered/layered_graph.hpp"

namespace sugi::layout {

struct Anchor {
  Point at;                // from the node's centre
  bool onOutline = false;  // the edge starts just there
};

using Anchors = std::vector<Both<Vertical, Anchor>>;  // for each edge

// For edges that fan out. Requires the x and y of each vertex.
Anchors fanAnchors(const Problem& problem, const LayeredGraph& graph);

// For buses, whose ends are vertical: one for each bundle at its hub, and one for each branch. An end lies in
// line with what it leads to if it can. Requires the x of each vertex.
Anchors busAnchors(const Problem& problem, const LayeredGraph& graph, const Bundles& bundles);

}  // namespace sugi::layout
