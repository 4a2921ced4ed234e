// The heights of clusters, and the places of their titles.
#pragma once

#include "layout/layered/layered_graph.hpp"

namespace sugi::layout {

// Adds to the extent of the layers in which clusters start and end. Requires a rough y for each layer.
void measureClusters(const Problem& problem, LayeredGraph& graph);

// Requires the final y of each layer.
void placeClusters(const Problem& problem, LayeredGraph& graph);

// Where the author wants it; in the middle of the header, if there is one.
Box titleIn(const Box& box, const Cluster& cluster, double header);

}  // namespace sugi::layout
