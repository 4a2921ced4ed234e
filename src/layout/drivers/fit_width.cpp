#include "layout/drivers/fit_width.hpp"

#include <numeric>

#include "layout/drivers/fit_upright.hpp"
#include "layout/drivers/pack.hpp"
#include "layout/drivers/subproblems.hpp"
#include "layout/transform/direction.hpp"

namespace sugi::layout {
namespace {

constexpr double kShortestRankGap = 22;  // an arrowhead, and some of its edge
constexpr double kLeastRankGapShare = 0.5;
constexpr double kHopelessLength = 1.3;  // times the limit; moving nodes between ranks saves less

// First and last ranks are the whole graph's, so such a graph is not taken apart.
bool hasComponents(const Problem& problem) {
  const auto isExtreme = [](const RankGroup& group) {
    return group.kind != RankKind::Same && group.cluster == kNone;
  };
  return std::none_of(problem.rankGroups.begin(), problem.rankGroups.end(), isExtreme) &&
         Subproblems(problem).count() > 1;
}

Result fitUpright(const Problem& problem, Context& context) {
  if (!problem.settings.packing.enabled) {
    if (!hasComponents(problem)) return narrowed(problem, context);
    if (std::optional<Result> sideBySide = asItComes(problem, context)) return std::move(*sideBySide);
  }
  return arrangePacked(problem, [&](const Problem& component) { return narrowed(component, context); });
}

double gapsOf(const Ranking& ranking) {
  return std::accumulate(ranking.separations.begin() + 1, ranking.separations.end(), 0.0);
}

double shortestGap(const Settings& settings) {
  return std::min(settings.rankSeparation,
                  std::max(kShortestRankGap, kLeastRankGapShare * settings.rankSeparation));
}

double leastLength(const State& ranked) {
  std::vector<double> lengths(ranked.ranking.separations.size(), 0);
  for (int node = 0; node < sizeOf(ranked.ranking.layerOf); ++node) {
    double& length = lengths[ranked.ranking.layerOf[node]];
    length = std::max(length, ranked.upright().nodes[node].size.height);
  }
  return std::accumulate(lengths.begin(), lengths.end(),
                         gapsOf(ranked.ranking) * shortestGap(ranked.problem->settings));
}

// The same order, with the distances of another problem.
Result respaced(State ordered, const Problem& problem, Context& context) {
  ordered.problem = &problem;
  ordered.turned = turnUpright(problem, context.cancellation);
  return finish(std::move(ordered), context);
}

Result shortened(State state, Context& context) {
  const Settings& settings = state.problem->settings;
  Result loose = finish(state, context);
  if (fits(loose, settings)) return loose;

  state.ranking.fixed = true;  // crossing reduction may have made it longer
  state.options.place.growsGaps = false;
  runThrough(Pass::Order, state, context);
  Problem tighter = unstretched(*state.problem);
  tighter.settings.equalRanks = false;
  Result tight = respaced(state, tighter, context);
  if (const double gaps = gapsOf(state.ranking); !fits(tight, settings) && gaps > 0) {
    const double excess = tight.size.width - settings.maxWidth;
    tighter.settings.rankSeparation =
        std::max(shortestGap(settings), settings.rankSeparation - excess / gaps);
    tight = respaced(state, tighter, context);
  }
  return std::move(tight.size.width < loose.size.width ? tight : loose);
}

Result fitSideways(const Problem& problem, Context& context) {
  const State ranked = rankedState(problem, context);
  const auto keepingDirection = [&] {
    if (!problem.settings.packing.enabled) return shortened(ranked, context);
    return arrangePacked(problem, [&](const Problem& component) {
      return shortened(rankedState(component, context), context);
    });
  };
  const double least = leastLength(ranked);
  std::optional<Result> sideways;
  if (least <= kHopelessLength * problem.settings.maxWidth) sideways = keepingDirection();
  if (sideways && fits(*sideways, problem.settings)) return std::move(*sideways);

  Problem turned = problem;
  turned.settings.direction = Direction::TopToBottom;
  Result upright = fitUpright(turned, context);
  if (fits(upright, problem.settings) || (!sideways && upright.size.width < least)) return upright;
  if (!sideways) sideways = keepingDirection();
  return std::move(upright.size.width < sideways->size.width ? upright : *sideways);
}

}  // namespace

Result arrangeWithinWidth(const Problem& problem, Context& context) {
  Result result =
      isSideways(problem.settings.direction) ? fitSideways(problem, context) : fitUpright(problem, context);
  result.tooWide = !fits(result, problem.settings);
  return result;
}

}  // namespace sugi::layout
