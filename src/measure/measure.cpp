#include "measure/measure.hpp"

#include "measure/steps.hpp"

namespace sugi::measure {

Diagram measure(const model::Graph& graph, const Context& context) {
  Workshop shop(graph, context);
  measureGraph(shop);
  measureNodes(shop);
  measureSubgraphs(shop);
  measureEdges(shop);
  selectLayers(shop);
  return std::move(shop.diagram);
}

}  // namespace sugi::measure
