#include "layout/order/columns.hpp"

namespace sugi::layout {
namespace {

constexpr double kOneLine = 0.05;  // points

// Calls visit(edge, layer) for each layer that an edge passes.
template <class Visit>
void forEachDummy(const Problem& problem, const Ranking& ranking, Visit visit) {
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const auto [first, last] = ranking.passedBy(problem.edges[index]);
    for (int layer = first; layer <= last; ++layer) visit(index, layer);
  }
}

RoughPositions emptyColumns(const Problem& problem, const Ranking& ranking, const Bundles& bundles) {
  RoughPositions rough;
  for (const auto& [top, bottom] : spansOfBundles(problem, ranking, bundles)) {
    rough.firstLayers.push_back(top);
    rough.columns.emplace_back(std::max(0, bottom - top + 1), kFar);
  }
  return rough;
}

}  // namespace

bool ranInBundles(const Problem& problem, const PreviousLayout& previous, const Ranking& ranking,
                  Cancellation& cancellation) {
  const Bundles bundles = bundleEdges(problem, ranking, true, cancellation);
  const PreviousPositions positions(problem, previous, ranking);
  RoughPositions rough = emptyColumns(problem, ranking, bundles);
  int balance = 0;
  forEachDummy(problem, ranking, [&](int edge, int layer) {
    if (!positions.keepsRoute(edge)) return;
    const int bundle = bundles.ofEdge[edge];
    double& x = rough.columns[bundle][layer - rough.firstLayers[bundle]];
    const double own = positions.edgeX(edge, layer);
    if (x != kFar) balance += std::abs(own - x) < kOneLine ? 1 : -1;
    x = own;
  });
  return balance > 0;
}

// A bundle keeps its column where it had one, and runs straight on from there.
RoughPositions columnsAsBefore(const Problem& problem, const PreviousPositions& positions,
                               const Ranking& ranking, const Bundles& bundles) {
  RoughPositions rough = emptyColumns(problem, ranking, bundles);
  for (int node = 0; node < sizeOf(problem.nodes); ++node) rough.nodes.push_back(positions.nodeX(node));
  std::vector<double> otherwise(bundles.hubs.size(), kFar);
  forEachDummy(problem, ranking, [&](int edge, int layer) {
    const int bundle = bundles.ofEdge[edge];
    double& x = rough.columns[bundle][layer - rough.firstLayers[bundle]];
    if (x == kFar && positions.keepsRoute(edge)) x = positions.edgeX(edge, layer);
    if (otherwise[bundle] == kFar) otherwise[bundle] = positions.edgeX(edge, layer);
  });
  for (int bundle = 0; bundle < sizeOf(rough.columns); ++bundle) {
    std::vector<double>& xs = rough.columns[bundle];
    const auto known = std::find_if(xs.begin(), xs.end(), [](double x) { return x != kFar; });
    double last = known != xs.end() ? *known : otherwise[bundle];
    for (double& x : xs) last = x = x == kFar ? last : x;
  }
  return rough;
}

}  // namespace sugi::layout
