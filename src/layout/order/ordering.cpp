#include "layout/order/ordering.hpp"

#include "layout/order/columns.hpp"
#include "layout/order/incremental.hpp"
#include "layout/order/lanes.hpp"

namespace sugi::layout {
namespace {

// Dummies may number this many, and this many more for each node and edge.
constexpr std::int64_t kDummyAllowance = 200'000;
constexpr std::int64_t kDummiesPerObject = 6;
constexpr int kBusDummyFactor = 20;  // sorting by positions is far cheaper than the search

// The longest edges go round the drawing, until the dummies of the rest are within the allowance.
std::vector<bool> chooseBypasses(const Problem& problem, const Ranking& ranking, const Bundles& bundles) {
  const auto spanOf = [&](int edge) {
    return std::abs(ranking.spanOf(problem.edges[bundles.trunkOf(edge)]));
  };
  std::vector<std::int64_t> ofSpan(ranking.separations.size(), 0);
  for (int edge = 0; edge < sizeOf(problem.edges); ++edge)
    ofSpan[spanOf(edge)] += bundles.isBranch(edge) ? 0 : 1;
  std::int64_t left = (bundles.buses ? kBusDummyFactor : 1) * kDummyAllowance +
                      kDummiesPerObject * (sizeOf(problem.nodes) + sizeOf(problem.edges));
  int tooLong = 2;
  while (tooLong < sizeOf(ofSpan) && (left -= ofSpan[tooLong] * (tooLong - 1)) >= 0) ++tooLong;
  std::vector<bool> bypasses;
  bypasses.reserve(problem.edges.size());
  for (int edge = 0; edge < sizeOf(problem.edges); ++edge) bypasses.push_back(spanOf(edge) >= tooLong);
  return bypasses;
}

void appendComponent(const order::Graph& graph, const order::Order& order, int firstLayer, Ordering& out) {
  auto& rows = out.components.emplace_back(Ordering::Component{firstLayer, {}}).rows;
  rows.resize(order.rows.size());
  for (int layer = 0; layer < sizeOf(rows); ++layer) {
    rows[layer].reserve(order.rows[layer].size());
    for (const order::Entry entry : order.rows[layer]) {
      const int owner = order::isVertex(entry) ? graph.vertices[entry].owner : graph.links[~entry].edge;
      rows[layer].push_back({graph.kindOf(entry), owner});
      if (graph.kindOf(entry) == EntryKind::Node) out.layerOf[owner] = firstLayer + layer;
    }
  }
  if (sizeOf(out.separations) < firstLayer + sizeOf(rows))
    out.separations.resize(firstLayer + rows.size(), 1);
}

// Every component has the first layer, so that is where their order shows.
double firstXOf(const Ordering::Component& component, const PreviousPositions& positions) {
  for (const LayerEntry entry : component.rows.front()) {
    if (entry.kind == EntryKind::Node) return positions.nodeX(entry.owner);
  }
  return kFar;
}

}  // namespace

Ordering orderLayers(const Problem& problem, const Ranking& ranking, const Bundles& bundles,
                     const PreviousLayout* previous, const PlaceOptions& options, Context& context) {
  std::optional<PreviousPositions> positions;
  if (previous != nullptr) positions.emplace(problem, *previous, ranking);
  RoughPositions rough;
  if (bundles.buses) {
    rough = positions ? columnsAsBefore(problem, *positions, ranking, bundles)
                      : packColumns(problem, ranking, bundles, options, context.cancellation);
  }
  const auto orderComponent = [&](const order::Component& component) {
    const order::Budget budget{problem.settings.effort, component.share};
    if (bundles.buses) return orderByPositions(component, bundles, rough);
    if (positions && !isMostlyNew(component.graph, *previous))
      return orderAsBefore(component, *positions, budget, context.cancellation);
    return order::findOrder(component.graph, component.layerOf, budget, context);
  };

  const bool hasLanes = hasAnyLanes(problem);
  Ordering out;
  out.layerOf = ranking.layerOf;
  if (ranking.fixed) out.separations = ranking.separations;

  out.bypasses = chooseBypasses(problem, ranking, bundles);
  order::forEachComponent(problem, ranking, bundles, out, [&](const order::Component& component) {
    appendComponent(component.graph, orderComponent(component), component.firstLayer, out);
    if (!hasLanes) return;
    for (std::vector<LayerEntry>& row : out.components.back().rows) closeLanes(problem, row);
  });
  if (positions)
    sortBy(out.components, [&](const auto& component) { return firstXOf(component, *positions); });
  return out;
}

}  // namespace sugi::layout
