#include "layout/arrange.hpp"

#include "layout/drivers/border_edges.hpp"
#include "layout/drivers/fit_upright.hpp"
#include "layout/drivers/fit_width.hpp"
#include "layout/drivers/given.hpp"
#include "layout/drivers/pack.hpp"
#include "layout/drivers/parts.hpp"
#include "layout/drivers/stand_ins.hpp"
#include "layout/pipeline.hpp"
#include "layout/support/lanes.hpp"

namespace sugi::layout {
namespace {

Result arrangeInLayers(const Problem& problem, Context& context) {
  if (problem.settings.maxWidth > 0 && !problem.nodes.empty()) return arrangeWithinWidth(problem, context);
  const auto arrangeWhole = [&](const Problem& whole) { return finish(State(whole), context); };
  return problem.settings.packing.enabled ? arrangePacked(problem, arrangeWhole) : arrangeWhole(problem);
}

// Whether the passes can take it as it is.
bool isPlainlyLayered(const Problem& problem) {
  const auto isPlainNode = [](const Node& node) { return !node.standIn && node.dock == Compass::Any; };
  const auto isPlainCluster = [](const Cluster& cluster) {
    return !cluster.direction && cluster.lanes == Lanes::None && cluster.dock == Compass::Any &&
           isEmpty(cluster.least);
  };
  const ClusterTree tree(problem.clusters);
  const auto isOnBorder = [&](const Edge& edge) { return isBorderEdge(problem, tree, edge); };
  return !problem.given && problem.settings.lanes == Lanes::None &&
         std::all_of(problem.nodes.begin(), problem.nodes.end(), isPlainNode) &&
         std::all_of(problem.clusters.begin(), problem.clusters.end(), isPlainCluster) &&
         (tree.size() == 0 || std::none_of(problem.edges.begin(), problem.edges.end(), isOnBorder));
}

}  // namespace

Result arrange(const Problem& problem, Context context) {
  if (isPlainlyLayered(problem)) return arrangeInLayers(problem, context);
  Result result = arrangeWithoutStandIns(problem, [&](Problem rest) {
    makeRoomForBorderEdges(rest);
    if (!rest.given)
      return arrangeInParts(
          std::move(rest), [&](const Problem& part) { return arrangeInLayers(part, context); }, context);
    std::vector<PlacedCluster> clusters = fitClusters(rest);
    return completeDrawing(std::move(rest), std::move(clusters), context);
  });
  result.tooWide = problem.settings.maxWidth > 0 && !fits(result, problem.settings);
  return result;
}

}  // namespace sugi::layout
