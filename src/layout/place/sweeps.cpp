// Each row in turn moves as near to its neighbours as its order allows. Reweighting the pulls by their length
// (Weiszfeld 1937) makes that minimise the true length of the edges.
#include <cmath>

#include "layout/place/lineup.hpp"
#include "layout/place/pooling.hpp"

namespace sugi::layout::place {
namespace {

constexpr double kSweepFrame = 1.6;    // times the widest row
constexpr double kLayerDistance = 60;  // points, for the length of a segment
constexpr double kMomentum = 0.7;
constexpr int kCalmSweeps = 2;  // at the start and at the end, without momentum
constexpr double kTiePull = 16;
constexpr double kInertia = 1e-7;  // holds an item that nothing pulls

struct Neighbour {
  int item;
  float offset;
  float weight;
};

class Sweeper {
 public:
  explicit Sweeper(const Lineup& lineup)
      : lineup_(lineup), packed_(lineup.gaps.size()), xs_(lineup.gaps.size()), moves_(lineup.gaps.size(), 0) {
    gatherNeighbours();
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
  void gatherNeighbours() {
    const auto forEachPull = [&](auto visit) {
      for (const Pull& pull : lineup_.pulls) {
        visit(pull.from, pull.to, -pull.offset, pull.weight);
        visit(pull.to, pull.from, pull.offset, pull.weight);
      }
      for (const auto& [a, b] : lineup_.ties) {
        visit(a, b, 0, kTiePull);
        visit(b, a, 0, kTiePull);
      }
    };
    starts_.assign(xs_.size() + 2, 0);
    forEachPull([&](int item, int, double, double) { ++starts_[item + 2]; });
    for (int item = 2; item < sizeOf(starts_); ++item) starts_[item] += starts_[item - 1];
    neighbours_.resize(starts_.back());
    forEachPull([&](int item, int other, double offset, double weight) {
      neighbours_[starts_[item + 1]++] = {other, static_cast<float>(offset), static_cast<float>(weight)};
    });
  }

  void moveRow(int row, bool byLength, double momentum) {
    const int first = lineup_.rowStarts[row];
    const auto reach = static_cast<float>(kLayerDistance * kLayerDistance);
    pooling_.clear();
    for (int item = first; item < lineup_.rowStarts[row + 1]; ++item) {
      float force = 0;
      auto stiffness = static_cast<float>(kInertia);
      for (int at = starts_[item]; at < starts_[item + 1]; ++at) {
        const Neighbour& neighbour = neighbours_[at];
        const float step = static_cast<float>(xs_[neighbour.item] - xs_[item]) + neighbour.offset;
        const float weight = byLength ? neighbour.weight / std::sqrt(step * step + reach) : neighbour.weight;
        force += weight * step;
        stiffness += weight;
      }
      pooling_.add(xs_[item] + force / stiffness + momentum * moves_[item] - packed_[item], stiffness);
    }
    pooling_.finish(0, frame_ - widths_[row], [&](int at, double shift) {
      const double x = packed_[first + at] + shift;
      moves_[first + at] = x - xs_[first + at];
      xs_[first + at] = x;
    });
  }

  const Lineup& lineup_;
  std::vector<int> starts_;
  std::vector<Neighbour> neighbours_;
  std::vector<double> packed_;  // each item's x if its row were packed to the left
  std::vector<double> widths_;
  std::vector<double> xs_;
  std::vector<double> moves_;
  double frame_ = 0;
  Pooling pooling_;
};

}  // namespace

std::vector<double> sweptPositions(const Lineup& lineup, int sweeps) { return Sweeper(lineup).run(sweeps); }

}  // namespace sugi::layout::place
