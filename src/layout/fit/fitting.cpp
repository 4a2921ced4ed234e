#include "layout/fit/fitting.hpp"

#include <numeric>

#include "layout/fit/narrowing.hpp"
#include "layout/frame.hpp"
#include "layout/pack/components.hpp"
#include "layout/pack/parts.hpp"

namespace sugi::layout::fit {
namespace {

constexpr double kShortestRankGap = 22;  // an arrowhead, and some of its edge
constexpr double kLeastRankGapShare = 0.5;
constexpr double kHopelessLength = 1.3;  // times the limit; moving nodes between ranks saves less

// First and last ranks are the whole graph's, so such a graph is not taken apart.
bool hasLooseParts(const Problem& problem) {
  const auto isExtreme = [](const RankGroup& group) {
    return group.kind != RankKind::Same && group.cluster == kNone;
  };
  return std::none_of(problem.rankGroups.begin(), problem.rankGroups.end(), isExtreme) &&
         Parts(problem).count() > 1;
}

Result fitUpright(const Problem& problem, const Hooks& hooks) {
  if (!problem.settings.packing.enabled) {
    if (!hasLooseParts(problem)) return narrowed(problem, hooks);
    if (std::optional<Result> sideBySide = asItComes(problem, hooks)) return std::move(*sideBySide);
  }
  return arrangePacked(problem, [&](const Problem& part) { return narrowed(part, hooks); });
}

// Of the ranks alone, without the gaps between them.
double lengthOfRanks(const Problem& upright, const Ranking& ranking) {
  std::vector<double> lengths(ranking.steps.size(), 0);
  for (int node = 0; node < sizeOf(upright.nodes); ++node) {
    double& length = lengths[ranking.layerOf[node]];
    length = std::max(length, upright.nodes[node].size.height);
  }
  return std::accumulate(lengths.begin(), lengths.end(), 0.0);
}

// Without `insist`, it gives up at once on a graph that is far too long, and returns only a width.
Result shortened(const Problem& problem, const Hooks& hooks, bool insist) {
  const Settings& settings = problem.settings;
  const Phases phases(problem, hooks);
  Ranking ranking = phases.rank();
  const double gaps = std::accumulate(ranking.steps.begin() + 1, ranking.steps.end(), 0.0);
  const double shortestGap = std::min(
      settings.rankSeparation, std::max(kShortestRankGap, kLeastRankGapShare * settings.rankSeparation));
  Result best;
  best.size.width = lengthOfRanks(phases.upright(), ranking) + gaps * shortestGap;
  if (!insist && best.size.width > kHopelessLength * settings.maxWidth) {
    best.nodes.resize(problem.nodes.size());
    best.edges.resize(problem.edges.size());
    best.clusters.resize(problem.clusters.size());
    return best;
  }
  best = phases.draw(phases.order(ranking));
  if (fits(best, settings)) return best;

  Problem tighter = unstretched(problem);
  tighter.settings.equalRanks = false;
  const Phases again(tighter, hooks);
  ranking.fixed = true;  // crossing reduction may have made it longer
  const Arrangement arrangement = phases.order(ranking);
  Result tight = again.draw(arrangement);
  if (!fits(tight, settings) && gaps > 0) {
    const double excess = tight.size.width - settings.maxWidth;
    tighter.settings.rankSeparation = std::max(shortestGap, settings.rankSeparation - excess / gaps);
    const Phases last(tighter, hooks);
    tight = last.draw(arrangement);
  }
  return std::move(tight.size.width < best.size.width ? tight : best);
}

Result fitSideways(const Problem& problem, const Hooks& hooks) {
  const auto keepingFlow = [&](bool insist) {
    const auto arrangeOne = [&](const Problem& part) { return shortened(part, hooks, insist); };
    return problem.settings.packing.enabled ? arrangePacked(problem, arrangeOne) : arrangeOne(problem);
  };
  Result sideways = keepingFlow(false);
  if (fits(sideways, problem.settings)) return sideways;
  Problem turned = problem;
  turned.settings.direction = Direction::TopToBottom;
  Result upright = fitUpright(turned, hooks);
  if (fits(upright, problem.settings) || upright.size.width < sideways.size.width) return upright;
  sideways = keepingFlow(true);
  return std::move(upright.size.width < sideways.size.width ? upright : sideways);
}

}  // namespace

Result arrangeWithinWidth(const Problem& problem, const Hooks& hooks) {
  Result result =
      isSideways(problem.settings.direction) ? fitSideways(problem, hooks) : fitUpright(problem, hooks);
  result.tooWide = !fits(result, problem.settings);
  return result;
}

}  // namespace sugi::layout::fit
