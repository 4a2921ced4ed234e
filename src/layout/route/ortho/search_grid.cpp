// Each sweep extends all paths by one straight run (Bellman-Ford by bends). Good paths have few bends, so a
// handful of sweeps over flat arrays replace a priority queue.
#include "layout/route/ortho/search_grid.hpp"

#include <utility>

#include "layout/support/sequences.hpp"

namespace sugi::layout::ortho {

constexpr int kMostSweeps = 24;

void SearchGrid::reset(const std::array<std::vector<double>, 2>& lines, double bendCost) {
  lines_ = lines;
  const int vertices = count(kX) * count(kY);
  bends_.assign(vertices, bendCost);
  for (const Axis axis : kAxes) {
    steps_[axis].assign(vertices, 0);
    chargeLength(axis, {-kFar, kFar}, {-kFar, kFar}, 1);
  }
}

SearchGrid::Range SearchGrid::within(Axis axis, Interval range) const {
  const int begin = lineAt(axis, range.low);
  return {begin, std::max(begin, linesUpTo(axis, range.high))};
}

// Steps that only touch the range are left out.
SearchGrid::Range SearchGrid::stepsIn(Axis axis, Interval range) const {
  const int begin = std::max(linesUpTo(axis, range.low) - 1, 0);
  const int end = lineAt(axis, range.high);
  return {begin, std::clamp(end, begin, count(axis) - 1)};
}

int SearchGrid::lineAt(Axis axis, double level) const {
  return countWhile(count(axis), [&](int line) { return lines_[axis][line] < level; });
}

int SearchGrid::linesUpTo(Axis axis, double level) const {
  return countWhile(count(axis), [&](int line) { return lines_[axis][line] <= level; });
}

std::span<const double> SearchGrid::linesIn(Axis axis, Interval range) const {
  const auto [begin, end] = within(axis, range);
  return std::span(lines_[axis]).subspan(begin, end - begin);
}

Point SearchGrid::pointOf(int vertex) const {
  return {lines_[kX][vertex % count(kX)], lines_[kY][vertex / count(kX)]};
}

double SearchGrid::stepCost(int vertex, Side heading) const {
  return steps_[axisOf(heading)][std::min(vertex, vertex + stepTowards(heading))];
}

template <typename CostOfStep>
void SearchGrid::charge(Axis run, Range steps, Interval across, CostOfStep cost) {
  const Range lines = within(other(run), across);
  if (lines.begin == lines.end) return;
  for (int step = steps.begin; step < steps.end; ++step) {
    const double amount = cost(Interval{lines_[run][step], lines_[run][step + 1]});
    double* const costs = &steps_[run][step * stride(run)];
    for (int line = lines.begin; line < lines.end; ++line) costs[line * stride(other(run))] += amount;
    work_ += lines.end - lines.begin;
  }
}

void SearchGrid::chargeSteps(Axis run, Interval along, Interval across, double cost) {
  charge(run, stepsIn(run, along), across, [&](Interval) { return cost; });
}

void SearchGrid::chargeLength(Axis run, Interval along, Interval across, double costOfPoint) {
  charge(run, stepsIn(run, along), across,
         [&](Interval step) { return step.within(along).size() * costOfPoint; });
}

void SearchGrid::chargePassing(Axis run, double level, Interval across, double cost) {
  const int step = lineAt(run, level) - 1;
  if (step >= 0 && step + 1 < count(run))
    charge(run, {step, step + 1}, across, [&](Interval) { return cost; });
}

void SearchGrid::chargeBends(const Box& area, double cost) {
  const Range columns = within(kX, extent(area, kX));
  const Range rows = within(kY, extent(area, kY));
  for (int row = rows.begin; row < rows.end; ++row) {
    for (int column = columns.begin; column < columns.end; ++column) bends_[row * count(kX) + column] += cost;
  }
}

double SearchGrid::costOf(std::span<const Point> corners) const {
  double cost = 0;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Axis run = corners[i - 1].x == corners[i].x ? kY : kX;
    const int from = vertexAt(corners[i - 1]);
    const int to = vertexAt(corners[i]);
    for (int vertex = std::min(from, to); vertex < std::max(from, to); vertex += stride(run))
      cost += steps_[run][vertex];
    if (i > 1) cost += bends_[from];
  }
  return cost;
}

// Answers whether any vertex became cheaper that might still lead to the goal for less than `bound`.
bool SearchGrid::sweep(Side heading, double bound) {
  const Axis across = other(axisOf(heading));
  bool improved = false;
  for (int line = 0; line < count(across); ++line) {
    if (std::exchange(stale_[heading][line], 0) == 0) continue;
    improved = sweepLine(heading, line, bound - remaining_[across][line]) || improved;
  }
  work_ += static_cast<std::int64_t>(count(across)) * (count(axisOf(heading)) - 1);
  return improved;
}

bool SearchGrid::sweepLine(Side heading, int line, double bound) {
  const Axis run = axisOf(heading);
  const int onwards = static_cast<int>(signOf(heading));
  const int step = stepTowards(heading);
  const int back = std::min(step, 0);  // a step's cost is with its lower vertex
  const double* const steps = steps_[run].data();
  const double* const bends = bends_.data();
  const double* const toGoal = remaining_[run].data();
  const double* const left = reached_[(heading + 1) % 4].data();
  const double* const right = reached_[(heading + 3) % 4].data();
  double* const ahead = reached_[heading].data();
  int* const staleLeft = stale_[(heading + 1) % 4].data();
  int* const staleRight = stale_[(heading + 3) % 4].data();
  int place = onwards > 0 ? 0 : count(run) - 1;
  int vertex = line * stride(other(run)) + place * stride(run);
  int improved = 0;
  double cost = ahead[vertex];
  for (int rest = count(run) - 1; rest > 0; --rest) {
    cost = std::min(cost, std::min(left[vertex], right[vertex]) + bends[vertex]) + steps[vertex + back];
    vertex += step;
    place += onwards;
    const int gain = static_cast<int>(cost < std::min(bound - toGoal[place], ahead[vertex]));
    staleLeft[place] |= gain;
    staleRight[place] |= gain;
    improved |= gain;
    ahead[vertex] = cost = std::min(cost, ahead[vertex]);
  }
  return improved != 0;
}

std::optional<GridPath> SearchGrid::cheapestPath(std::span<const GridEnd> from, std::span<const GridEnd> to,
                                                 double bound) {
  for (std::vector<double>& costs : reached_) costs.assign(bends_.size(), kFar);
  // Paths begin one step out, so that none bends on the border.
  for (const Side heading : kSides) stale_[heading].assign(count(other(axisOf(heading))), 0);
  for (const GridEnd& end : from) {
    const int vertex = vertexAt(end.at);
    const int next = vertex + stepTowards(end.outwards);
    reached_[end.outwards][next] = end.cost + stepCost(vertex, end.outwards);
    for (const Side heading : kSides)
      stale_[heading][axisOf(heading) == kX ? next / count(kX) : next % count(kX)] = 1;
  }
  Box goal = kNoBox;
  double leastEndCost = kFar;
  for (const GridEnd& end : to) {
    goal = united(goal, end.at);
    leastEndCost = std::min(leastEndCost, end.cost);
  }
  for (const Axis axis : kAxes) {
    remaining_[axis] = lines_[axis];
    for (double& line : remaining_[axis]) line = std::abs(line - extent(goal, axis).nearest(line));
  }
  const GridEnd* best = nullptr;
  constexpr std::array<Side, 4> kTurns{kEast, kWest, kSouth, kNorth};
  // It ends when every heading has had its turn since the last gain.
  for (int i = 0, idle = 0; i < kMostSweeps && idle < 4; ++i) {
    const Side heading = kTurns[i % 4];
    idle = sweep(heading, bound - leastEndCost) ? 1 : idle + 1;
    for (const GridEnd& end : to) {
      if (end.outwards != opposite(heading)) continue;
      const double cost = reached_[heading][vertexAt(end.at)] + end.cost;
      if (cost >= bound) continue;
      bound = cost;
      best = &end;
    }
  }
  if (best == nullptr) return std::nullopt;
  return traceBack(*best);
}

GridPath SearchGrid::traceBack(const GridEnd& finish) const {
  std::vector<Point> corners{finish.at};
  Side heading = opposite(finish.outwards);
  for (int vertex = vertexAt(finish.at);;) {
    const int before = vertex - stepTowards(heading);
    Side came = heading;
    double least = reached_[heading][before];
    for (const Side turn : {kSides[(heading + 1) % 4], kSides[(heading + 3) % 4]}) {
      if (reached_[turn][before] + bends_[before] >= least) continue;
      least = reached_[turn][before] + bends_[before];
      came = turn;
    }
    const bool isStart = least + stepCost(before, heading) > reached_[heading][vertex];
    if (isStart || came != heading) corners.push_back(pointOf(before));
    if (isStart) break;
    heading = came;
    vertex = before;
  }
  std::reverse(corners.begin(), corners.end());
  return {std::move(corners), heading, finish.outwards,
          reached_[opposite(finish.outwards)][vertexAt(finish.at)] + finish.cost};
}

}  // namespace sugi::layout::ortho
