#include "layout/place/x_simplex.hpp"

#include <cmath>

#include "layout/sides.hpp"
#include "layout/support/network_simplex.hpp"

namespace sugi::layout {
namespace {

constexpr double kUnitsPerPoint = 16;
constexpr double kUnitsPerWeight = 32;
constexpr double kWidthPrice = 0.2;       // for each row, against the attraction of one edge
constexpr double kMostWidthPrice = 1.75;  // less than the attraction of a chain, which thus stays straight
constexpr double kOverflowPrice = 1e7;    // for width beyond the frame
constexpr int kMostExactVertices = 120;
constexpr int kMostExactVerticesWithClusters = 4000;
constexpr std::int64_t kPlaceWork = 30'000'000;
constexpr int kFinalSweeps = 14;
constexpr int kWarmSweeps = 6;
constexpr int kMostPushed = 32;  // vertices, to straighten one link
constexpr double kLongestPush = 60;

std::int64_t toUnits(double points) {
  return static_cast<std::int64_t>(std::floor(points * kUnitsPerPoint + 0.5));
}
std::int64_t toWeight(double weight) { return std::llround(weight * kUnitsPerWeight); }

// Sweeps only come near to straight. This moves one end of each link into line, if it can push its neighbours
// aside without moving the end of an earlier link, or a vertex that more than its neighbours constrain.
void straightenLinks(const XConstraints& constraints, std::vector<double>& xs) {
  std::vector<bool> held(xs.size(), false);
  for (const auto& [vertex, earlier] : constraints.equalities) held[vertex] = held[earlier] = true;
  for (const Separation& apart : constraints.separations) held[apart.left] = held[apart.right] = true;
  Interval sides{kFar, -kFar};  // no row grows beyond the frame, nor beyond the drawing if that is wider
  for (int row = 0; row < sizeOf(constraints.rowEnds); ++row) {
    const int first = constraints.rowStarts[row];
    const int last = constraints.rowStarts[row + 1] - 1;
    if (first <= last)
      sides = {std::min(sides.low, xs[first] - constraints.gaps[first]),
               std::max(sides.high, xs[last] + constraints.rowEnds[row])};
  }
  sides = sides.widened(constraints.frame > 0 ? std::max(0.0, constraints.frame - sides.size()) / 2
                                              : kLongestPush);
  std::array<double, kMostPushed> pushed{};
  const auto endOfRow = [&](int vertex) {
    return std::upper_bound(constraints.rowStarts.begin(), constraints.rowStarts.end(), vertex);
  };
  const auto move = [&](int vertex, double by) {
    const auto row = endOfRow(vertex);
    const int step = by > 0 ? 1 : -1;

    int count = 0;
    for (double x = xs[vertex] + by; vertex + count * step >= row[-1] && vertex + count * step < row[0];) {
      const int at = vertex + count * step;
      if (count > 0) x += step * constraints.gaps[std::max(at, at - step)];
      if ((x - xs[at]) * step <= 0) break;
      const bool spills =
          (at == row[-1] && x - constraints.gaps[at] < sides.low) ||
          (at == row[0] - 1 && x + constraints.rowEnds[row - constraints.rowStarts.begin() - 1] > sides.high);
      if (held[at] || spills || count == kMostPushed) return false;
      pushed[count++] = x;
    }
    for (int at = 0; at < count; ++at) xs[vertex + at * step] = pushed[at];
    return true;
  };
  const auto straighten = [&](int index, Horizontal way) {
    const Attraction& link = constraints.attractions[index];
    const double miss = xs[link.from] + link.offset - xs[link.to];
    if ((miss > 0) == (way == kRight) && (std::abs(miss) <= kLongestPush || constraints.frame > 0) &&
        (miss == 0 || move(link.to, miss) || move(link.from, -miss)))
      held[link.from] = held[link.to] = true;
  };
  // Of links side by side, the one in front moves first, and makes room for the next.
  forEachRun(
      constraints.links, [&](int index) { return endOfRow(constraints.attractions[index].from); },
      [&](std::span<const int> links) {
        for (const int index : links) straighten(index, kLeft);
        for (int at = sizeOf(links) - 1; at >= 0; --at) straighten(links[at], kRight);
      });
}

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
    const auto isRigid = [&](int arc) {
      const int attraction = arc - firstAttraction;
      return attraction >= 0 && attraction < sizeOf(constraints_.attractions) &&
             constraints_.attractions[attraction].rigid;
    };
    minimiseCentred(arcs_, values_, left_, right_, isRigid, kPlaceWork, cancellation);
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

  const XConstraints& constraints_;
  std::vector<int> variableOf_;
  int left_;  // the variables of the drawing's sides
  int right_;
  std::vector<std::int64_t> values_;
  std::vector<Arc> arcs_;
};

}  // namespace

std::vector<double> solveX(const XConstraints& constraints, Cancellation& cancellation) {
  const int count = sizeOf(constraints.gaps);
  if (count == 1) return {0};
  const bool constrained = !constraints.equalities.empty() || !constraints.separations.empty();
  const bool exact =
      count <= (constrained || constraints.straight ? kMostExactVerticesWithClusters : kMostExactVertices);
  std::vector<double> xs = sweptPositions(constraints, exact ? kWarmSweeps : kFinalSweeps, cancellation);
  if (exact || constrained) {
    XSimplex simplex(constraints, xs);
    if (exact) simplex.optimise(cancellation);
    xs = simplex.xs();
  }
  if (!exact) straightenLinks(constraints, xs);
  return xs;
}

}  // namespace sugi::layout
