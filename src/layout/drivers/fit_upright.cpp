#include "layout/drivers/fit_upright.hpp"

#include "layout/order/columns.hpp"
#include "layout/place/x_constraint_builder.hpp"

namespace sugi::layout {
namespace {

constexpr double kWidthRounding = 1e-6;
constexpr double kFrameInset = 1;          // placement rounds each gap up
constexpr double kClusterInset = 16;       // the drawing keeps 8 points from a cluster, on either side
constexpr double kLeastEdgeSpacing = 0.5;  // of separate edges; with less, they wind and run together
constexpr double kHopelessRank = 2;      // times the limit; crossing reduction does not thin a rank that much
constexpr double kMostDummyShare = 0.7;  // of the limit, for separate edges
constexpr double kMildDummyShare = 0.2;  // the same after folding
constexpr double kMildRows = 1.34;       // times the ranks, plus one: more rows than that call for buses
constexpr double kWidestColumn = 10;
constexpr int kFoldingTries = 6;
constexpr int kLooseningTries = 2;
constexpr double kWellUsed = 0.85;        // of the limit
constexpr double kLeastTightening = 0.9;  // of the rows' budget, from one try to the next
constexpr double kMostTightening = 0.6;

double dummyPitch(const Problem& problem) { return spacing(problem.settings.nodeSeparation, false, false); }

// By the ranks alone, whether there is any hope for a drawing with separate edges.
bool mayFitUnfolded(const Problem& problem, const Ranking& ranking) {
  const double column = problem.settings.concentrate ? 0 : kLeastEdgeSpacing * dummyPitch(problem);
  std::vector<double> widths;
  for (const int columns : columnsOfLayers(problem, ranking, singleEdges(problem))) {
    if (columns * column > kMostDummyShare * problem.settings.maxWidth) return false;
    widths.push_back(columns * column);
  }
  for (int node = 0; node < sizeOf(problem.nodes); ++node)
    widths[ranking.layerOf[node]] += problem.nodes[node].size.width;
  return *std::max_element(widths.begin(), widths.end()) <= kHopelessRank * problem.settings.maxWidth;
}

// The widest spacing of edges with which every row is within the frame; less than the least if there is none.
double edgeSpacingWithin(const Problem& problem, const LayeredGraph& graph, double frame) {
  double share = 1;
  for (const std::vector<VertexRow>& rows : graph.components) {
    for (const VertexRow& row : rows) {
      if (row.first == row.end) continue;
      double least = graph.vertices[row.first].across[kLeft] + graph.vertices[row.end - 1].across[kRight];
      double most = least;
      for (int vertex = row.first + 1; vertex < row.end; ++vertex) {
        least += gapBetween(problem, graph.vertices[vertex - 1], graph.vertices[vertex], kLeastEdgeSpacing);
        most += gapBetween(problem, graph.vertices[vertex - 1], graph.vertices[vertex], 1);
      }
      if (least > frame) return 0;
      if (most > frame) share = std::min(share, (frame - least) / (most - least));
    }
  }
  return kLeastEdgeSpacing + share * (1 - kLeastEdgeSpacing);
}

// The drawing is no narrower. Only with buses do edges run through their dummies.
double widthOfVertices(const State& state) {
  const bool buses = !state.channels.buses.empty() && state.upright().settings.routing != Routing::None;
  Interval all{kFar, -kFar};
  for (const LayerVertex& vertex : state.graph.vertices) {
    const bool passes =
        buses && vertex.kind == EntryKind::Dummy && state.upright().edges[vertex.owner].visible;
    if (vertex.kind != EntryKind::Node && !vertex.isBorder() && !passes) continue;
    const double half = vertex.isBorder() ? kClusterInset / 2
                        : passes          ? 0
                                          : state.upright().nodes[vertex.owner].size.width / 2;
    all = {std::min(all.low, vertex.x - half), std::max(all.high, vertex.x + half)};
  }
  return all.size();
}

class WidthFitter {
 public:
  WidthFitter(const Problem& problem, Context& context)
      : context_(context),
        ranked_(rankedState(problem, context)),
        limit_(problem.settings.maxWidth),
        frame_(std::max(1.0, limit_ - kFrameInset - (problem.clusters.empty() ? 0 : kClusterInset))) {}

  Result run() {
    const bool hadBuses = ranked_.previous &&
                          ranInBundles(problem(), *ranked_.previous, ranked_.ranking, context_.cancellation);
    const bool done =
        !hadBuses &&
        ((mayFitUnfolded(problem(), ranked_.ranking) && trySeparateEdges(ranked_)) || tryMildFolding());
    if (!done) tryBuses();
    return finish(std::move(*best_), context_);
  }

 private:
  [[nodiscard]] const Problem& problem() const { return ranked_.upright(); }

  // Keeps the narrowest, and answers by how much this one is too wide. Routing waits if the vertices alone
  // are.
  double excessOf(State state, PlaceOptions options) {
    state.options.place = options;
    runThrough(Pass::Channels, state, context_);
    double width = widthOfVertices(state);
    if (width <= limit_ + kWidthRounding) {
      runThrough(Pass::Normalise, state, context_);
      width = state.result.size.width;
    }
    // Once one fits, only a lower one that fits too is better.
    const bool fitted = bestWidth_ <= limit_ + kWidthRounding;
    if (fitted ? width <= limit_ + kWidthRounding && state.result.size.height < best_->result.size.height
               : width < bestWidth_) {
      best_ = std::move(state);
      bestWidth_ = width;
    }
    return width <= limit_ + kWidthRounding ? 0 : width - limit_;
  }

  bool trySeparateEdges(State state) {
    runThrough(Pass::Layer, state, context_);
    if (edgeSpacingWithin(problem(), state.graph, limit_ + kWidthRounding) == 1 && excessOf(state, {}) == 0)
      return true;
    double frame = frame_;
    for (int tries = 0; tries < 2; ++tries) {  // curves and outer labels may reach beyond the frame
      const double edgeSpacing = edgeSpacingWithin(problem(), state.graph, frame);
      if (edgeSpacing < kLeastEdgeSpacing) return false;
      const double excess = excessOf(state, {frame, edgeSpacing});
      if (excess == 0) return true;
      frame -= excess + kFrameInset;
    }
    return false;
  }

  [[nodiscard]] State folded(RowBudget rows, bool buses) const {
    State state = ranked_;
    state.options = {rows, buses, {}};
    runThrough(Pass::Fold, state, context_);
    return state;
  }

  bool tryMildFolding() {
    State state = folded({frame_, dummyPitch(problem()) * (1 + kLeastEdgeSpacing) / 2}, false);
    return state.folding.mostColumns * state.folding.column <= kMildDummyShare * limit_ &&
           sizeOf(state.ranking.separations) <= kMildRows * sizeOf(ranked_.ranking.separations) + 1 &&
           trySeparateEdges(std::move(state));
  }

  // Tightening may have gone too far. This bisects between a budget that fits and one that does not.
  void loosen(Interval budgets, double column) {
    for (int tries = 0; tries < kLooseningTries && bestWidth_ < kWellUsed * limit_; ++tries) {
      const double width = budgets.middle();
      const bool fits =
          excessOf(folded({width, column}, true), {frame_, column / dummyPitch(problem())}) == 0;
      (fits ? budgets.low : budgets.high) = width;
    }
  }

  void tryBuses() {
    RowBudget budget{frame_ + problem().settings.nodeSeparation, kWidestColumn};
    double frame = frame_;
    double tooWide = 0;
    std::vector<int> rows;
    for (int tries = 0; tries < kFoldingTries; ++tries) {
      State state = folded(budget, true);
      budget.column = state.folding.column;
      const bool hopeless = state.folding.hopeless;
      const bool stuck = std::exchange(rows, state.ranking.layerOf) == state.ranking.layerOf;
      const double excess = excessOf(std::move(state), {frame, budget.column / dummyPitch(problem())});
      if (excess == 0 && tries > 0) loosen({budget.width, tooWide}, budget.column);
      if (excess == 0 || hopeless || (stuck && excess > limit_ / 8)) return;
      frame = std::max(frame - excess - kFrameInset, kLeastTightening * frame);
      tooWide = budget.width;
      budget.width *= std::clamp(limit_ / (limit_ + excess), kMostTightening, kLeastTightening);
    }
  }

  Context& context_;
  State ranked_;
  double limit_;
  double frame_;  // for the rows
  std::optional<State> best_;
  double bestWidth_ = kFar;
};

}  // namespace

bool fits(const Result& result, const Settings& settings) {
  return result.size.width <= settings.maxWidth + kWidthRounding;
}

Problem unstretched(const Problem& problem) {
  Problem plain = problem;
  plain.settings.aspect = 0;
  plain.settings.stretchTo = {};
  return plain;
}

State rankedState(const Problem& problem, Context& context) {
  State state(problem);
  runThrough(Pass::Rank, state, context);
  return state;
}

std::optional<Result> asItComes(const Problem& problem, Context& context) {
  State state = rankedState(problem, context);
  if (!mayFitUnfolded(state.upright(), state.ranking)) return std::nullopt;
  Result result = finish(std::move(state), context);
  if (!fits(result, problem.settings)) return std::nullopt;
  return result;
}

Result narrowed(const Problem& problem, Context& context) {
  if (!problem.settings.stretches()) return WidthFitter(problem, context).run();
  std::optional<Result> stretched = asItComes(problem, context);
  return stretched ? std::move(*stretched) : WidthFitter(unstretched(problem), context).run();
}

}  // namespace sugi::layout
