#include "layout/fit/narrowing.hpp"

#include <numeric>

#include "layout/fit/channels.hpp"
#include "layout/fit/lanes.hpp"
#include "layout/fit/recall.hpp"
#include "layout/fit/trunks.hpp"
#include "layout/place/wishes.hpp"

namespace sugi::layout::fit {
namespace {

constexpr double kWidthRounding = 1e-6;
constexpr double kFrameInset = 1;        // placement rounds each gap up
constexpr double kClusterInset = 16;     // the drawing keeps 8 points from a cluster, on either side
constexpr double kLeastRoominess = 0.5;  // of separate edges; with less, they wind and run together
constexpr double kHopelessRank = 2;      // times the limit; crossing reduction does not thin a rank that much
constexpr double kMostPassageShare = 0.7;  // of the limit, for separate edges
constexpr double kMildPassageShare = 0.2;  // the same after folding
constexpr double kMildRows = 1.34;         // times the ranks, plus one: more rows than that call for trunks
constexpr double kRowFill = 0.9;           // the rest of a row lets edges run straight
constexpr double kWidestLane = 10;
constexpr double kNarrowestLane = 4;
constexpr double kLaneShare = 0.22;  // of the limit; lanes close up before they take more
constexpr int kFoldingTries = 6;
constexpr double kLeastTightening = 0.9;  // of the rows' budget, from one try to the next
constexpr double kMostTightening = 0.6;

double passagePitch(const Problem& problem) {
  return place::spacing(problem.settings.nodeSeparation, false, false);
}

// By the ranks alone, whether there is any hope for a drawing with separate edges.
bool mayFitUnfolded(const Problem& problem, const Ranking& ranking) {
  const double lane = problem.settings.concentrate ? 0 : kLeastRoominess * passagePitch(problem);
  std::vector<double> widths;
  for (const int lanes : lanesOfLayers(problem, ranking, withoutTrunks(problem))) {
    if (lanes * lane > kMostPassageShare * problem.settings.maxWidth) return false;
    widths.push_back(lanes * lane);
  }
  for (int node = 0; node < sizeOf(problem.nodes); ++node)
    widths[ranking.layerOf[node]] += problem.nodes[node].size.width;
  return *std::max_element(widths.begin(), widths.end()) <= kHopelessRank * problem.settings.maxWidth;
}

// The most roominess with which every row is within the frame; less than the least if there is none.
double roominessWithin(const Problem& problem, Grid& grid, double frame) {
  const place::Wishes roomy(problem, grid, 1);
  const place::Wishes tight(problem, grid, kLeastRoominess);
  double share = 1;
  for (const ItemRow& row : grid.rows) {
    if (row.first == row.end) continue;
    double least = grid.items[row.first].across[kLeft] + grid.items[row.end - 1].across[kRight];
    double most = least;
    for (int item = row.first + 1; item < row.end; ++item) {
      least += tight.gapBetween(grid.items[item - 1], grid.items[item]);
      most += roomy.gapBetween(grid.items[item - 1], grid.items[item]);
    }
    if (least > frame) return 0;
    if (most > frame) share = std::min(share, (frame - least) / (most - least));
  }
  return kLeastRoominess + share * (1 - kLeastRoominess);
}

double widthOfBoxes(const Problem& problem, const Result& result) {
  Box all = kNoBox;
  for (int node = 0; node < sizeOf(problem.nodes); ++node) {
    all = united(all, boxAround(result.nodes[node].centre, problem.nodes[node].size));
  }
  for (const PlacedCluster& cluster : result.clusters) {
    if (cluster.drawn) all = united(all, grown(cluster.box, kClusterInset / 2));
  }
  return width(all);
}

class Narrower {
 public:
  Narrower(const Problem& problem, const Hooks& hooks)
      : phases_(problem, hooks),
        problem_(phases_.upright()),
        limit_(problem.settings.maxWidth),
        frame_(std::max(1.0, limit_ - kFrameInset - (problem.clusters.empty() ? 0 : kClusterInset))) {
    best_.result.size.width = kFar;
  }

  Result run() {
    const Ranking ranking = phases_.rank();
    const bool hadTrunks = phases_.memory() != nullptr && ranInTrunks(problem_, *phases_.memory(), ranking);
    if (!hadTrunks && mayFitUnfolded(problem_, ranking) && trySeparateEdges(ranking)) return takeBest();
    const Units units(problem_);
    if (hadTrunks || !tryMildFolding(units, ranking)) tryTrunks(units, ranking);
    return takeBest();
  }

 private:
  struct Attempt {
    Result result;
    bool square = false;  // it needs no orthogonal routing
    bool finished = false;
  };

  void finish(Attempt& attempt) const {
    if (!attempt.finished) attempt.result = phases_.finish(std::move(attempt.result), attempt.square);
    attempt.finished = true;
  }

  Result takeBest() {
    finish(best_);
    return std::move(best_.result);
  }

  // Keeps the narrowest, and answers by how much this one is too wide. Orthogonal routing is dear, so it
  // waits if the boxes alone are too wide.
  double excessOf(Attempt attempt) {
    Result& result = attempt.result;
    const bool dear = problem_.settings.routing == Routing::Ortho && !attempt.square;
    if (dear) result.size.width = widthOfBoxes(problem_, result);
    if (!dear || fits(result, problem_.settings)) finish(attempt);
    const double excess = fits(result, problem_.settings) ? 0 : result.size.width - limit_;
    if (result.size.width < best_.result.size.width) best_ = std::move(attempt);
    return excess;
  }

  bool trySeparateEdges(const Ranking& ranking) {
    Grid grid = phases_.grid(phases_.order(ranking));
    if (roominessWithin(problem_, grid, limit_ + kWidthRounding) == 1 && excessOf({phases_.route(grid)}) == 0)
      return true;
    double frame = frame_;
    for (int tries = 0; tries < 2; ++tries) {  // curves and outer labels may reach beyond the frame
      const double roominess = roominessWithin(problem_, grid, frame);
      if (roominess < kLeastRoominess) return false;
      const double excess = excessOf({phases_.route(grid, {frame, roominess, {}, {}})});
      if (excess == 0) return true;
      frame -= excess + kFrameInset;
    }
    return false;
  }

  // An earlier drawing's rows are full already, and only overflow.
  [[nodiscard]] Folding fold(const Units& units, const Ranking& ranking, const Trunks& trunks,
                             RowBudget budget) const {
    const Folder folder(problem_, units, ranking, trunks);
    if (const like::Memory* memory = phases_.memory())
      return folder.fill(turnsAsBefore(units, *memory, ranking), budget);
    const double widestUnit = *std::max_element(units.widths.begin(), units.widths.end());
    budget.width = std::max(kRowFill * budget.width, std::min(widestUnit, budget.width));
    return folder.fillEvenly(turnsOf(problem_, units, budget.width), budget);
  }

  [[nodiscard]] Ranking rankingFrom(const Folding& folding) const {
    Ranking ranking = rankingOf(problem_, folding.rows);
    ranking.fixed = true;
    phases_.done("rank");
    return ranking;
  }

  bool tryMildFolding(const Units& units, const Ranking& ranking) {
    const double lane = passagePitch(problem_) * (1 + kLeastRoominess) / 2;
    const Folding folding = fold(units, ranking, withoutTrunks(problem_), {frame_, lane});
    if (folding.mostLanes * lane > kMildPassageShare * limit_) return false;
    const Ranking folded = rankingFrom(folding);
    return sizeOf(folded.steps) <= kMildRows * sizeOf(ranking.steps) + 1 && trySeparateEdges(folded);
  }

  void tryTrunks(const Units& units, const Ranking& ranking) {
    const Trunks expected = chooseTrunks(problem_, ranking);
    RowBudget budget{frame_ + problem_.settings.nodeSeparation, kWidestLane};
    double frame = frame_;
    std::vector<std::int64_t> rowsBefore;
    for (int tries = 0; tries < kFoldingTries; ++tries) {
      Folding folding = fold(units, ranking, expected, budget);
      if (const double lane = laneFor(folding.mostLanes); lane < budget.lane) {
        budget.lane = lane;
        folding = fold(units, ranking, expected, budget);
      }
      const double excess = excessOf(drawWithTrunks(rankingFrom(folding), {frame, budget.lane}));
      if (excess == 0 || (folding.rows == rowsBefore && excess > limit_ / 8)) return;
      rowsBefore = std::move(folding.rows);
      frame = std::max(frame - excess - kFrameInset, kLeastTightening * frame);
      budget.width *= std::clamp(limit_ / (limit_ + excess), kMostTightening, kLeastTightening);
    }
  }

  [[nodiscard]] double laneFor(int lanes) const {
    return std::clamp(std::floor(kLaneShare * limit_ / std::max(lanes, 1)), kNarrowestLane, kWidestLane);
  }

  [[nodiscard]] Attempt drawWithTrunks(const Ranking& ranking, RowBudget room) const {
    const Trunks trunks = chooseTrunks(problem_, ranking);
    const like::Memory* memory = phases_.memory();
    const Draft draft = memory != nullptr ? draftAsBefore(problem_, *memory, ranking, trunks)
                                          : draftRows(problem_, ranking, trunks, room);
    Grid grid = phases_.grid(orderAsDrafted(problem_, ranking, trunks, draft), &trunks);
    phases_.done("order");
    Result result = drawWithBuses(problem_, grid, trunks, room.width, room.lane / passagePitch(problem_));
    phases_.done("place");
    return {std::move(result), busesSuffice(problem_, grid)};
  }

  Phases phases_;
  const Problem& problem_;
  double limit_;
  double frame_;  // for the rows
  Attempt best_;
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

std::optional<Result> asItComes(const Problem& problem, const Hooks& hooks) {
  const Phases phases(problem, hooks);
  const Ranking ranking = phases.rank();
  if (!mayFitUnfolded(phases.upright(), ranking)) return std::nullopt;
  Result result = phases.draw(phases.order(ranking));
  if (!fits(result, problem.settings)) return std::nullopt;
  return result;
}

Result narrowed(const Problem& problem, const Hooks& hooks) {
  if (problem.settings.aspect > 0 || !isEmpty(problem.settings.stretchTo)) {
    std::optional<Result> stretched = asItComes(problem, hooks);
    return stretched ? std::move(*stretched) : Narrower(unstretched(problem), hooks).run();
  }
  return Narrower(problem, hooks).run();
}

}  // namespace sugi::layout::fit
