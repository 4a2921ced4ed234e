// States what the graph asks of its x coordinates.
#pragma once

#include "layout/layered/layered_graph.hpp"

namespace sugi::layout {

// The least distance between the x of two neighbours in a layer. `edgeSpacing` is as in PlaceOptions.
double gapBetween(const Problem& problem, const LayerVertex& left, const LayerVertex& right,
                  double edgeSpacing);

// For each component, with its vertices counted from its first.
std::vector<XConstraints> xConstraintsOf(const Problem& problem, const LayeredGraph& graph, bool buses,
                                         double edgeSpacing);

// Whether two vertices of a row are the borders at which two swimlanes meet.
bool areNeighbourLanes(const Problem& problem, const LayerVertex& left, const LayerVertex& right);

}  // namespace sugi::layout
