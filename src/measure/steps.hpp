// The steps of measuring, in their order.
#pragma once

#include "measure/workshop.hpp"

namespace sugi::measure {

// The page, the graph's label, and the settings of layout.
void measureGraph(Workshop& shop);

// Fills Workshop::ports.
void measureNodes(Workshop& shop);

// Clusters with their members, rank groups, and `ordering`.
void measureSubgraphs(Workshop& shop);

void measureEdges(Workshop& shop);

// Hides what is in no selected layer.
void selectLayers(Workshop& shop);

}  // namespace sugi::measure
