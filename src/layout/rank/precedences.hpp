// What orders whole clusters along the flow: bands, and edges that rank a cluster as a whole.
#pragma once

#include "layout/rank/constraints.hpp"

namespace sugi::layout {

bool hasPrecedences(const Problem& problem);

// Adds the arcs of the bands, and `ofEdges`, which start at the bottom of a cluster or end at the top of one.
// The first `edgeArcCount` of the present arcs turn round where they must.
void addPrecedences(const Problem& problem, std::span<const Arc> ofEdges, int edgeArcCount,
                    RankConstraints& constraints);

// Hard arcs between nodes alone that imply the precedences, for a pass that knows no clusters.
std::vector<Arc> precedencesOfNodes(const Problem& problem, const RankConstraints& constraints);

}  // namespace sugi::layout
