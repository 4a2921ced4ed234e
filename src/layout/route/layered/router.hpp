// Routes the edges of a placed layered graph. A dummy only says between which two boxes an edge goes: the
// route is the shortest line through the portals at their corners. A bundle on buses follows their tracks.
// Requires: the x and y of each vertex, and the channels.
// Ensures: every edge but an overlay has a route. One that is marked clear passes through no other node.
#pragma once

#include "layout/geometry/routes.hpp"
#include "layout/place/channels.hpp"

namespace sugi::layout {

Routes routeLayered(const Problem& problem, const LayeredGraph& graph, const Channels& channels,
                    Cancellation& cancellation);

}  // namespace sugi::layout
