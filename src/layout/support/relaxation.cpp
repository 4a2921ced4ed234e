// Each row in turn moves as near to its neighbours as its order allows. Reweighting the attractions by their
// length (Weiszfeld 1937) makes that minimise the true length of the edges.
#include <cmath>

#include "layout/support/isotonic.hpp"
#include "layout/support/x_constraints.hpp"

namespace sugi::layout {
namespace {

constexpr double kSweepFrame = 1.6;   // times the widest row
constexpr float kLayerDistance = 60;  // points, for the length of a segment
constexpr double kMomentum = 0.7;
constexpr int kCalmSweeps = 2;  // at the start and at the end, without momentum
constexpr double kEqualityAttraction = 16;
constexpr float kInertia = 1e-7F;  // holds a vertex that nothing attracts

// The attractions, by vertex. Arrays of their own let a compiler weigh several at once.
struct Springs {
  explicit Springs(const XConstraints& constraints) : starts(constraints.gaps.size() + 2, 0) {
    const auto forEachEnd = [&](auto visit) {
      const auto visitBoth = [&](const Attraction& attraction) {
        visit(attraction.from, attraction.to, -attraction.offset, attraction.weight);
        visit(attraction.to, attraction.from, attraction.offset, attraction.weight);
      };
      for (const Attraction& attraction : constraints.attractions) visitBoth(attraction);
      for (const auto& [a, b] : constraints.equalities) visitBoth({a, b, 0, kEqualityAttraction});
    };
    forEachEnd([&](int vertex, int, double, double) { ++starts[vertex + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::vector<int>* array : {&vertices, &others}) array->resize(starts.back());
    for (std::vector<float>* array : {&offsets, &weights}) array->resize(starts.back());
    forEachEnd([&](int vertex, int other, double offset, double weight) {
      const int at = starts[vertex + 1]++;
      vertices[at] = vertex;
      others[at] = other;
      offsets[at] = static_cast<float>(offset);
      weights[at] = static_cast<float>(weight);
    });
  }

  std::vector<int> starts;  // for each vertex
  std::vector<int> vertices;
  std::vector<int> others;
  std::vector<float> offsets;
  std::vector<float> weights;
};

class Relaxation {
 public:
  explicit Relaxation(const XConstraints& constraints)
      : constraints_(constraints),
        springs_(constraints),
        packed_(constraints.gaps.size()),
        xs_(constraints.gaps.size()),
        moves_(constraints.gaps.size(), 0),
        loads_(constraints.gaps.size()),
        stretches_(springs_.vertices.size()),
        weights_(springs_.vertices.size()) {
    double widest = 0;
    widths_.reserve(constraints.rowEnds.size());
    for (int row = 0; row < sizeOf(constraints.rowEnds); ++row) {
      double x = 0;
      for (int vertex = constraints.rowStarts[row]; vertex < constraints.rowStarts[row + 1]; ++vertex)
        packed_[vertex] = x += constraints.gaps[vertex];
      widths_.push_back(x + constraints.rowEnds[row]);
      widest = std::max(widest, widths_.back());
    }
    frame_ = kSweepFrame * widest;
    if (constraints.frame > 0) frame_ = std::clamp(constraints.frame, widest, frame_);
    for (int row = 0; row < sizeOf(widths_); ++row) {
      for (int vertex = constraints.rowStarts[row]; vertex < constraints.rowStarts[row + 1]; ++vertex)
        xs_[vertex] = packed_[vertex] + (frame_ - widths_[row]) / 2;
    }
  }

  std::vector<double> run(int sweeps, Cancellation& cancellation) {
    const int rowCount = sizeOf(widths_);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      cancellation.count(sizeOf(xs_));
      const double momentum = sweep > kCalmSweeps && sweep < sweeps - kCalmSweeps ? kMomentum : 0;
      for (int done = 0; done < rowCount; ++done)
        moveRow(sweep % 2 == 0 ? done : rowCount - 1 - done, sweep > 0, momentum);
    }
    return std::move(xs_);
  }

 private:
  struct Load {
    float force = 0;
    float stiffness = kInertia;
  };

  void sumLoads(int firstVertex, int endVertex, bool byLength) {
    const int first = springs_.starts[firstVertex];
    const int count = springs_.starts[endVertex] - first;
    const int* const vertices = springs_.vertices.data() + first;
    const int* const others = springs_.others.data() + first;
    const float* const offsets = springs_.offsets.data() + first;
    const float* weights = springs_.weights.data() + first;
    float* const stretches = stretches_.data();
    for (int at = 0; at < count; ++at)
      stretches[at] = static_cast<float>(xs_[others[at]] - xs_[vertices[at]]) + offsets[at];
    if (byLength) {
      for (int at = 0; at < count; ++at)
        weights_[at] =
            weights[at] / std::sqrt(stretches[at] * stretches[at] + kLayerDistance * kLayerDistance);
      weights = weights_.data();
    }
    std::fill(loads_.begin() + firstVertex, loads_.begin() + endVertex, Load{});
    for (int at = 0; at < count; ++at) {
      Load& load = loads_[vertices[at]];
      load = {load.force + weights[at] * stretches[at], load.stiffness + weights[at]};
    }
  }

  void moveRow(int row, bool byLength, double momentum) {
    const int first = constraints_.rowStarts[row];
    const int end = constraints_.rowStarts[row + 1];
    sumLoads(first, end, byLength);
    const auto targetAt = [&](int at) {
      const int vertex = first + at;
      const auto [force, stiffness] = loads_[vertex];
      return IsotonicRegression::Target{
          (xs_[vertex] + momentum * moves_[vertex] - packed_[vertex]) * stiffness + force, stiffness};
    };
    regression_.solve(end - first, targetAt, {0, frame_ - widths_[row]}, [&](int at, double shift) {
      const double x = packed_[first + at] + shift;
      moves_[first + at] = x - xs_[first + at];
      xs_[first + at] = x;
    });
  }

  const XConstraints& constraints_;
  Springs springs_;
  std::vector<double> packed_;  // each vertex's x if its row were packed to the left
  std::vector<double> widths_;
  std::vector<double> xs_;
  std::vector<double> moves_;
  std::vector<Load> loads_;
  std::vector<float> stretches_;  // of the springs of one row
  std::vector<float> weights_;
  double frame_ = 0;
  IsotonicRegression regression_;
};

}  // namespace

std::vector<double> sweptPositions(const XConstraints& constraints, int sweeps, Cancellation& cancellation) {
  return Relaxation(constraints).run(sweeps, cancellation);
}

}  // namespace sugi::layout
