#include "layout/place/x_simplex.hpp"

#include <cmath>

#include "layout/support/disjoint_sets.hpp"
#include "layout/support/network_simplex.hpp"

namespace sugi::layout {
namespace {

constexpr double kUnitsPerPoint = 16;
constexpr double kUnitsPerWeight = 32;
constexpr double kWidthPrice = 0.25;      // for each row, against the attraction of one edge
constexpr double kMostWidthPrice = 1.75;  // less than the attraction of a chain, which thus stays straight
constexpr double kOverflowPrice = 1e7;    // for width beyond the frame
constexpr int kMostExactVertices = 120;
constexpr int kMostExactVerticesWithClusters = 4000;
constexpr std::int64_t kPlaceWork = 30'000'000;
constexpr int kFinalSweeps = 14;
constexpr int kWarmSweeps = 6;
constexpr int kCentringPasses = 3;

std::int64_t toUnits(double points) {
  return static_cast<std::int64_t>(std::floor(points * kUnitsPerPoint + 0.5));
}
std::int64_t toWeight(double weight) { return std::llround(weight * kUnitsPerWeight); }

class XSimplex {
 public:
  XSimplex(const XConstraints& constraints, const std::vector<double>& start)
      : constraints_(constraints),
        variableOf_(numbersBelow(sizeOf(start))),
        left_(sizeOf(start)),
        right_(left_ + 1) {
    for (const auto& [vertex, earlier] : constraints.equalities) variableOf_[vertex] = variableOf_[earlier];
    for (const double x : start) values_.push_back(toUnits(x));
    values_.push_back(kHard / 4);
    values_.push_back(-kHard / 4);
    addConstraints();
    makeFeasible();
  }

  void optimise(Cancellation& cancellation) {
    const int firstAttraction = sizeOf(arcs_);
    for (const Attraction& attraction : constraints_.attractions) {
      const std::int64_t weight = toWeight(attraction.weight);
      arcs_.push_back({variableOf_[attraction.from], variableOf_[attraction.to], toUnits(attraction.offset),
                       weight, 2 * weight});
    }
    arcs_.push_back(
        {left_, right_, 0, toWeight(std::min(kWidthPrice * sizeOf(constraints_.rowEnds), kMostWidthPrice))});
    if (constraints_.frame > 0)
      arcs_.push_back({right_, left_, -toUnits(constraints_.frame), 0, toWeight(kOverflowPrice)});
    if (minimise(arcs_, values_, kPlaceWork, cancellation)) centreBlocks(firstAttraction);
  }

  [[nodiscard]] std::vector<double> xs() const {
    std::vector<double> xs;
    xs.reserve(variableOf_.size());
    for (const int variable : variableOf_)
      xs.push_back(static_cast<double>(values_[variable]) / kUnitsPerPoint);
    return xs;
  }

 private:
  void addConstraints() {
    const auto keepApart = [&](int left, int right, double distance, double squeeze) {
      const auto units = static_cast<std::int64_t>(std::ceil(distance * kUnitsPerPoint));
      arcs_.push_back({left, right, units, toWeight(squeeze)});
    };
    for (int row = 0; row < sizeOf(constraints_.rowEnds); ++row) {
      int before = left_;
      for (int vertex = constraints_.rowStarts[row]; vertex < constraints_.rowStarts[row + 1]; ++vertex) {
        keepApart(before, variableOf_[vertex], constraints_.gaps[vertex], 0);
        before = variableOf_[vertex];
      }
      keepApart(before, right_, constraints_.rowEnds[row], 0);
    }
    for (const Separation& separation : constraints_.separations) {
      keepApart(variableOf_[separation.left], variableOf_[separation.right], separation.distance,
                separation.squeeze);
    }
  }

  // The mean of pushing everything right, and left, until it fits. Both are feasible, so their mean is.
  void makeFeasible() {
    for (const Arc& arc : arcs_) {
      if (arc.tail == left_ && arc.head != right_)
        values_[left_] = std::min(values_[left_], values_[arc.head] - arc.length);
      if (arc.head == right_ && arc.tail != left_)
        values_[right_] = std::max(values_[right_], values_[arc.tail] + arc.length);
    }
    if (constraints_.equalities.empty() && constraints_.separations.empty()) return;
    const std::vector<int> order = topologicalOrder(arcs_, sizeOf(values_));
    const Buckets leaving(sizeOf(values_), sizeOf(arcs_), [&](int arc) { return arcs_[arc].tail; });
    std::vector<std::int64_t> rightwards = values_;
    for (const int variable : order) {
      for (const int arc : leaving[variable]) {
        std::int64_t& head = rightwards[arcs_[arc].head];
        head = std::max(head, rightwards[variable] + arcs_[arc].length);
      }
    }
    for (auto variable = order.rbegin(); variable != order.rend(); ++variable) {
      for (const int arc : leaving[*variable])
        values_[*variable] = std::min(values_[*variable], values_[arcs_[arc].head] - arcs_[arc].length);
    }
    for (int variable = 0; variable < sizeOf(values_); ++variable)
      values_[variable] = (values_[variable] + rightwards[variable]) >> 1;
  }

  [[nodiscard]] std::int64_t slack(const Arc& arc) const {
    return values_[arc.head] - values_[arc.tail] - arc.length;
  }

  // The optimum is seldom unique, and the simplex method ends in a corner of it. This moves each straight run
  // to the middle of the range in which it is equally good, which centres parents over their children.
  void centreBlocks(int firstAttraction) {
    DisjointSets sets(sizeOf(values_));
    for (int attraction = 0; attraction < sizeOf(constraints_.attractions); ++attraction) {
      const Arc& arc = arcs_[firstAttraction + attraction];
      if (constraints_.attractions[attraction].rigid && slack(arc) == 0) sets.join(arc.tail, arc.head);
    }
    const Buckets members(left_, left_, [&](int variable) { return sets.find(variable); });
    const Buckets ends(sizeOf(values_), 2 * sizeOf(arcs_), [&](int end) {
      const int tail = sets.find(arcs_[end / 2].tail);
      const int head = sets.find(arcs_[end / 2].head);
      return tail == head ? kNone : end % 2 == 0 ? tail : head;
    });
    for (int pass = 0; pass < kCentringPasses; ++pass) {
      for (int done = 0; done < left_; ++done) {
        const int block = pass % 2 == 0 ? left_ - 1 - done : done;
        const std::int64_t shift = centringShift(ends[block]);
        for (const int variable : members[block]) values_[variable] += shift;
      }
    }
  }

  // `ends` are the block's ends of arcs: twice the arc, plus one for its head.
  std::int64_t centringShift(std::span<const int> ends) {
    std::int64_t least = -kHard;
    std::int64_t most = kHard;
    std::int64_t slope = 0;  // of the cost, far to the left
    breakpoints_.clear();
    for (const int end : ends) {
      const Arc& arc = arcs_[end / 2];
      const bool isHead = end % 2 == 1;
      const std::int64_t tightAt = isHead ? -slack(arc) : slack(arc);
      if (arc.penalty != kHard) {
        slope -= arc.weight;
        breakpoints_.emplace_back(tightAt, arc.penalty);
      } else if (isHead) {
        slope += arc.weight;
        least = std::max(least, tightAt);
      } else {
        slope -= arc.weight;
        most = std::min(most, tightAt);
      }
    }
    std::sort(breakpoints_.begin(), breakpoints_.end());
    for (int at = 0; at + 1 < sizeOf(breakpoints_); ++at) {
      slope += breakpoints_[at].second;
      if (slope == 0)
        return std::clamp((breakpoints_[at].first + breakpoints_[at + 1].first) / 2, least, most);
    }
    return 0;
  }

  const XConstraints& constraints_;
  std::vector<int> variableOf_;
  int left_;  // the variables of the drawing's sides
  int right_;
  std::vector<std::int64_t> values_;
  std::vector<Arc> arcs_;
  std::vector<std::pair<std::int64_t, std::int64_t>> breakpoints_;
};

}  // namespace

std::vector<double> solveX(const XConstraints& constraints, Cancellation& cancellation) {
  const int count = sizeOf(constraints.gaps);
  if (count == 1) return {0};
  const bool constrained = !constraints.equalities.empty() || !constraints.separations.empty();
  const bool exact =
      count <= (constrained || constraints.straight ? kMostExactVerticesWithClusters : kMostExactVertices);
  std::vector<double> xs = sweptPositions(constraints, exact ? kWarmSweeps : kFinalSweeps, cancellation);
  if (!exact && !constrained) return xs;
  XSimplex simplex(constraints, xs);
  if (exact) simplex.optimise(cancellation);
  return simplex.xs();
}

}  // namespace sugi::layout
