#include "measure/measure.hpp"

#include "measure/steps.hpp"

namespace sugi::measure {

MeasuredGraph measure(const model::Graph& graph, const Context& context) {
  Budget budget(graph, context.limits, Cancellation(context.cancelled));
  for (const model::Subgraph& subgraph : graph.subgraphs) budget.spendOn(subgraph.settings, subgraph.at);
  for (const model::Node& node : graph.nodes) budget.spendOn(node.settings, node.at);

  MeasuredGraph measured;
  measured.graph = &graph;
  measured.fontSet = &context.fonts;
  Reporter& reporter = context.reporter;
  ValueParser parser(measured.inks, budget, reporter);
  Expander expander(graph, measured.arena, budget);
  FontTable fonts(measured.fonts, context.fonts, budget);
  ImageTable images(measured, context, budget);
  LinkTable links(measured, expander, reporter, context.dropScriptUrls);
  LabelMeasurer labels(measured, {parser, expander, fonts, images, links}, budget, reporter);

  using model::Owner;
  const auto valuesOf = [&](Owner owner) { return Values(graph, owner, parser, reporter); };
  const GraphRules rules = measureGraph(measured, valuesOf(Owner::Graph), labels, links, budget);
  const PortTable ports = measureNodes(measured, valuesOf(Owner::Node), labels, links, budget, rules);
  const ClusterNesting nesting = measureSubgraphs(measured, valuesOf(Owner::Cluster), labels, links, budget);
  measureEdges(measured, valuesOf(Owner::Edge), labels, links, budget, {ports, nesting, rules.compound});
  selectLayers(measured, budget, reporter);
  if (measured.problem.settings.concentrate) mergeEqualEdges(measured);
  if (context.positions != Positions::Ignored)
    readPositions(measured, context.positions, parser.pointBounds().most, reporter);
  return measured;
}

}  // namespace sugi::measure
