// The steps of measuring, in their order. Each adds its kind of object to the measured graph.
#pragma once

#include "measure/cluster_nesting.hpp"
#include "measure/labels.hpp"
#include "measure/ports.hpp"

namespace sugi::measure {

// The graph's attributes that bear on its nodes and edges.
struct GraphRules {
  double quantum = 0;  // in points
  bool compound = false;
  bool clusterDirections = false;
  bool drawnBefore = false;  // it has a `bb`, so the sizes of nodes that have a `pos` are those of a drawing
};

// The page, the graph's label, and the settings of layout.
GraphRules measureGraph(MeasuredGraph& measured, Values values, LabelMeasurer& labels, LinkTable& links,
                        Budget& budget);

PortTable measureNodes(MeasuredGraph& measured, Values values, LabelMeasurer& labels, LinkTable& links,
                       Budget& budget, const GraphRules& rules);

// Clusters with their members, rank groups, and `ordering`.
ClusterNesting measureSubgraphs(MeasuredGraph& measured, Values values, LabelMeasurer& labels,
                                LinkTable& links, Budget& budget);

// What edges may end at, besides nodes.
struct EdgeTargets {
  const PortTable& ports;
  const ClusterNesting& nesting;
  bool compound = false;  // whether they may stop at clusters
};

void measureEdges(MeasuredGraph& measured, Values values, LabelMeasurer& labels, LinkTable& links,
                  Budget& budget, const EdgeTargets& targets);

// For `concentrate`: of edges that would be drawn alike between the same ends, one stands for all. It gets an
// arrowhead at each end if they run both ways.
void mergeEqualEdges(MeasuredGraph& measured);

// Hides what is in no selected layer.
void selectLayers(MeasuredGraph& measured, Budget& budget, Reporter& reporter);

}  // namespace sugi::measure
