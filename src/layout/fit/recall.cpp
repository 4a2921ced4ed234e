#include "layout/fit/recall.hpp"

#include "layout/fit/trunks.hpp"
#include "layout/like/bearings.hpp"

namespace sugi::layout::fit {
namespace {

constexpr double kOneLine = 0.05;  // points

// Calls visit(edge, layer) for each layer that an edge passes.
template <class Visit>
void forEachPassage(const Problem& problem, const Ranking& ranking, Visit visit) {
  for (int index = 0; index < sizeOf(problem.edges); ++index) {
    const Edge& edge = problem.edges[index];
    const auto [upper, lower] = std::minmax(ranking.layerOf[edge.tail.node], ranking.layerOf[edge.head.node]);
    for (int layer = upper + 1; layer < lower; ++layer) visit(index, layer);
  }
}

Draft emptyDraft(const Problem& problem, const Ranking& ranking, const Trunks& trunks) {
  Draft draft;
  for (const auto& [top, bottom] : spansOfTrunks(problem, ranking, trunks)) {
    draft.firstLayers.push_back(top);
    draft.lanes.emplace_back(std::max(0, bottom - top + 1), kFar);
  }
  return draft;
}

}  // namespace

bool ranInTrunks(const Problem& problem, const like::Memory& memory, const Ranking& ranking) {
  const Trunks trunks = chooseTrunks(problem, ranking);
  const like::Bearings bearings(problem, memory, ranking);
  Draft draft = emptyDraft(problem, ranking, trunks);
  int balance = 0;
  forEachPassage(problem, ranking, [&](int edge, int layer) {
    if (!bearings.keepsRoute(edge)) return;
    const int trunk = trunks.ofEdge[edge];
    double& x = draft.lanes[trunk][layer - draft.firstLayers[trunk]];
    const double own = bearings.edgeX(edge, layer);
    if (x != kFar) balance += std::abs(own - x) < kOneLine ? 1 : -1;
    x = own;
  });
  return balance > 0;
}

std::vector<double> turnsAsBefore(const Units& units, const like::Memory& memory, const Ranking& ranking) {
  std::vector<double> turns(ranking.layerOf.begin(), ranking.layerOf.end());
  for (int unit = 0; unit < units.count(); ++unit) {
    if (!memory.placeOf(unit) && units.leaving[unit].empty()) turns[unit] += sizeOf(ranking.steps);
  }
  return turns;
}

// A trunk keeps its lane where it had one, and runs straight on from there.
Draft draftAsBefore(const Problem& problem, const like::Memory& memory, const Ranking& ranking,
                    const Trunks& trunks) {
  const like::Bearings bearings(problem, memory, ranking);
  Draft draft = emptyDraft(problem, ranking, trunks);
  for (int node = 0; node < sizeOf(problem.nodes); ++node) draft.nodes.push_back(bearings.nodeX(node));
  std::vector<double> otherwise(trunks.kinds.size(), kFar);
  forEachPassage(problem, ranking, [&](int edge, int layer) {
    const int trunk = trunks.ofEdge[edge];
    double& x = draft.lanes[trunk][layer - draft.firstLayers[trunk]];
    if (x == kFar && bearings.keepsRoute(edge)) x = bearings.edgeX(edge, layer);
    if (otherwise[trunk] == kFar) otherwise[trunk] = bearings.edgeX(edge, layer);
  });
  for (int trunk = 0; trunk < sizeOf(draft.lanes); ++trunk) {
    std::vector<double>& xs = draft.lanes[trunk];
    const auto known = std::find_if(xs.begin(), xs.end(), [](double x) { return x != kFar; });
    double last = known != xs.end() ? *known : otherwise[trunk];
    for (double& x : xs) last = x = x == kFar ? last : x;
  }
  return draft;
}

}  // namespace sugi::layout::fit
