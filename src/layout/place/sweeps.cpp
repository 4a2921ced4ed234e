// Each row in turn moves as near to its neighbours as its order allows. Reweighting the pulls by their length
// (Weiszfeld 1937) makes that minimise the true length of the edges.
#include <cmath>

#include "layout/place/lineup.hpp"
#include "layout/place/pooling.hpp"

namespace sugi::layout::place {
namespace {

constexpr double kSweepFrame = 1.6;   // times the widest row
constexpr float kLayerDistance = 60;  // points, for the length of a segment
constexpr double kMomentum = 0.7;
constexpr int kCalmSweeps = 2;  // at the start and at the end, without momentum
constexpr double kTiePull = 16;
constexpr float kInertia = 1e-7F;  // holds an item that nothing pulls

// The pulls on all items, in the order of the items. Arrays of their own let a compiler weigh several at
// once.
struct Springs {
  std::vector<int> starts;  // for each item
  std::vector<int> items;
  std::vector<int> others;
  std::vector<float> offsets;
  std::vector<float> weights;
};

Springs springsOf(const Lineup& lineup) {
  const auto forEachPull = [&](auto visit) {
    for (const Pull& pull : lineup.pulls) {
      visit(pull.from, pull.to, -pull.offset, pull.weight);
      visit(pull.to, pull.from, pull.offset, pull.weight);
    }
    for (const auto& [a, b] : lineup.ties) {
      visit(a, b, 0, kTiePull);
      visit(b, a, 0, kTiePull);
    }
  };
  Springs springs;
  std::vector<int>& starts = springs.starts;
  starts.assign(lineup.gaps.size() + 2, 0);
  forEachPull([&](int item, int, double, double) { ++starts[item + 2]; });
  for (int item = 2; item < sizeOf(starts); ++item) starts[item] += starts[item - 1];
  springs.items.resize(starts.back());
  springs.others.resize(starts.back());
  springs.offsets.resize(starts.back());
  springs.weights.resize(starts.back());
  forEachPull([&](int item, int other, double offset, double weight) {
    const int at = starts[item + 1]++;
    springs.items[at] = item;
    springs.others[at] = other;
    springs.offsets[at] = static_cast<float>(offset);
    springs.weights[at] = static_cast<float>(weight);
  });
  return springs;
}

class Sweeper {
 public:
  explicit Sweeper(const Lineup& lineup)
      : lineup_(lineup),
        springs_(springsOf(lineup)),
        packed_(lineup.gaps.size()),
        xs_(lineup.gaps.size()),
        moves_(lineup.gaps.size(), 0),
        loads_(lineup.gaps.size()),
        stretches_(springs_.items.size()),
        weights_(springs_.items.size()) {
    double widest = 0;
    for (int row = 0; row < sizeOf(lineup.rowEnds); ++row) {
      double x = 0;
      for (int item = lineup.rowStarts[row]; item < lineup.rowStarts[row + 1]; ++item) {
        packed_[item] = x += lineup.gaps[item];
      }
      widths_.push_back(x + lineup.rowEnds[row]);
      widest = std::max(widest, widths_.back());
    }
    frame_ = kSweepFrame * widest;
    if (lineup.frame > 0) frame_ = std::clamp(lineup.frame, widest, frame_);
    for (int row = 0; row < sizeOf(widths_); ++row) {
      for (int item = lineup.rowStarts[row]; item < lineup.rowStarts[row + 1]; ++item) {
        xs_[item] = packed_[item] + (frame_ - widths_[row]) / 2;
      }
    }
  }

  std::vector<double> run(int sweeps) {
    const int rowCount = sizeOf(widths_);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      const double momentum = sweep > kCalmSweeps && sweep < sweeps - kCalmSweeps ? kMomentum : 0;
      for (int done = 0; done < rowCount; ++done) {
        moveRow(sweep % 2 == 0 ? done : rowCount - 1 - done, sweep > 0, momentum);
      }
    }
    return std::move(xs_);
  }

 private:
  struct Load {
    float force = 0;
    float stiffness = kInertia;
  };

  void sumLoads(int firstItem, int endItem, bool byLength) {
    const int first = springs_.starts[firstItem];
    const int count = springs_.starts[endItem] - first;
    const int* const items = springs_.items.data() + first;
    const int* const others = springs_.others.data() + first;
    const float* const offsets = springs_.offsets.data() + first;
    const float* weights = springs_.weights.data() + first;
    float* const stretches = stretches_.data();
    for (int at = 0; at < count; ++at)
      stretches[at] = static_cast<float>(xs_[others[at]] - xs_[items[at]]) + offsets[at];
    if (byLength) {
      for (int at = 0; at < count; ++at)
        weights_[at] =
            weights[at] / std::sqrt(stretches[at] * stretches[at] + kLayerDistance * kLayerDistance);
      weights = weights_.data();
    }
    std::fill(loads_.begin() + firstItem, loads_.begin() + endItem, Load{});
    for (int at = 0; at < count; ++at) {
      Load& load = loads_[items[at]];
      load = {load.force + weights[at] * stretches[at], load.stiffness + weights[at]};
    }
  }

  void moveRow(int row, bool byLength, double momentum) {
    const int first = lineup_.rowStarts[row];
    const int end = lineup_.rowStarts[row + 1];
    sumLoads(first, end, byLength);
    pooling_.clear();
    pooling_.addAll(end - first, [&](int at) {
      const int item = first + at;
      const auto [force, stiffness] = loads_[item];
      return Pooling::Target{(xs_[item] + momentum * moves_[item] - packed_[item]) * stiffness + force,
                             stiffness};
    });
    pooling_.finish(0, frame_ - widths_[row], [&](int at, double shift) {
      const double x = packed_[first + at] + shift;
      moves_[first + at] = x - xs_[first + at];
      xs_[first + at] = x;
    });
  }

  const Lineup& lineup_;
  Springs springs_;
  std::vector<double> packed_;  // each item's x if its row were packed to the left
  std::vector<double> widths_;
  std::vector<double> xs_;
  std::vector<double> moves_;
  std::vector<Load> loads_;
  std::vector<float> stretches_;  // of the springs of one row
  std::vector<float> weights_;
  double frame_ = 0;
  Pooling pooling_;
};

}  // namespace

std::vector<double> sweptPositions(const Lineup& lineup, int sweeps) { return Sweeper(lineup).run(sweeps); }

}  // namespace sugi::layout::place
