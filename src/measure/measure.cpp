#include "measure/measure.hpp"

#include "measure/steps.hpp"

namespace sugi::measure {

MeasuredGraph measure(const model::Graph& graph, const Context& context) {
  Workshop shop(graph, context);
  for (const model::Subgraph& subgraph : graph.subgraphs) shop.spendOn(subgraph.settings, subgraph.at);
  for (const model::Node& node : graph.nodes) shop.spendOn(node.settings, node.at);
  measureGraph(shop);
  measureNodes(shop);
  measureSubgraphs(shop);
  measureEdges(shop);
  selectLayers(shop);
  return std::move(shop.diagram);
}

}  // namespace sugi::measure
