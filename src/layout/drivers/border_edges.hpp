// Edges that stop at a cluster which holds their other end too: loops on a cluster, and edges between a
// member and its own border. They have no ranks, and are routed once all boxes are placed.
#pragma once

#include "base/cancellation.hpp"
#include "layout/geometry/routes.hpp"
#include "layout/support/cluster_tree.hpp"

namespace sugi::layout {

bool isBorderEdge(const Problem& problem, const ClusterTree& tree, const Edge& edge);

// Widens the margins that such edges cross, and sets Cluster::loops.
void makeRoomForBorderEdges(Problem& problem);

// Gives each such end a node without size on the border, so that the routers see an ordinary edge. A loop
// also gets its route, and the room for its label.
void attachBorderEdges(Problem& problem, Placement& placement, Routes& routes, Cancellation& cancellation);

}  // namespace sugi::layout
