// The layered phases route an edge by its layers alone. One that turns round its node, runs within a layer or
// meets a cluster's title can still end up on something; this pass finds those and takes them round it.
// Requires: a finished drawing. Ensures: no such edge runs through a node or a title, nor through a foreign
// cluster or a label that a modest detour avoids. Tips at ports stay, and so does everything but the edges.
#pragma once

#include "layout/result.hpp"

namespace sugi::layout {

// Whether a drawing has ports, clusters or edges within a layer. Without them there is nothing to repair.
bool mayNeedRepair(const Problem& problem, const Result& result);

void repairRoutes(const Problem& problem, Result& result);

}  // namespace sugi::layout
