#include "layout/fit/bars.hpp"

#include <algorithm>
#include <limits>

#include "base/geometry.hpp"
#include "layout/place/pooling.hpp"

namespace sugi::layout::fit {
namespace {

constexpr int kBarPasses = 5;
constexpr double kTieBreak = 1;  // a box that is torn between both sides of a lane always takes the same
constexpr int kGapReach = 48;    // gaps that a bar tries on either side of its target
constexpr double kNewStiffness = 0.3;  // of a bar in the row in which it starts
constexpr double kSolitudePrice = 12;  // points for each row in which a long bar has no such neighbour

class BarArranger {
 public:
  BarArranger(std::vector<Bar>& bars, const std::vector<Tie>& ties, double frame)
      : bars_(bars),
        ties_(ties),
        tiesOf_(sizeOf(bars), 2 * sizeOf(ties),
                [&](int end) { return end % 2 == 0 ? ties[end / 2].a : ties[end / 2].b; }),
        frame_(frame) {
    for (const Bar& bar : bars) {
      firstRow_ = std::min(firstRow_, bar.top);
      lastRow_ = std::max(lastRow_, bar.bottom);
    }
    std::vector<double> loads(lastRow_ - firstRow_ + 1, 0);
    for (const Bar& bar : bars) {
      for (int row = bar.top; row <= bar.bottom; ++row)
        frame_ = std::max(frame_, loads[row - firstRow_] += bar.width);
    }
  }

  void run() {
    std::vector<Bar> best;
    double least = kFar;
    for (int pass = 0; pass < kBarPasses; ++pass) {
      downwards_ = pass % 2 == 0;
      sweep();
      if (const double cost = totalCost(); cost < least) {
        least = cost;
        best = bars_;
      }
    }
    bars_ = std::move(best);
  }

 private:
  struct Placed {
    int bar;
    double x;
    double half;
    double stiffness;
  };

  struct Choice {
    double cost = kFar;
    int gap = 0;
    double x = 0;
  };

  [[nodiscard]] int startOf(const Bar& bar) const { return downwards_ ? bar.top : bar.bottom; }
  [[nodiscard]] int rowsAhead(const Bar& bar) const {
    return downwards_ ? bar.bottom - row_ : row_ - bar.top;
  }

  void sweep() {
    const int rowCount = lastRow_ - firstRow_ + 1;
    const Buckets starting(rowCount, sizeOf(bars_), [&](int bar) { return startOf(bars_[bar]) - firstRow_; });
    line_.clear();
    for (int done = 0; done < rowCount; ++done) {
      row_ = downwards_ ? firstRow_ + done : lastRow_ - done;
      std::erase_if(line_, [&](const Placed& placed) { return rowsAhead(bars_[placed.bar]) < 0; });
      addBars(starting[row_ - firstRow_]);
      for (Placed& placed : line_) {
        Bar& bar = bars_[placed.bar];
        if (bar.xs.empty()) bar.xs.assign(bar.bottom - bar.top + 1, placed.x);
        if (startOf(bar) == row_) std::fill(bar.xs.begin(), bar.xs.end(), placed.x);
        bar.xs[row_ - bar.top] = placed.x;
        placed.stiffness = bar.stiffness;
      }
    }
  }

  [[nodiscard]] double targetOf(int bar) const {
    double sum = 0;
    double weight = 0;
    for (const int end : tiesOf_[bar]) {
      const Tie& tie = ties_[end / 2];
      const Bar& other = bars_[tie.a + tie.b - bar];
      if (other.xs.empty()) continue;
      const bool crossesLine = other.top < row_ && row_ < other.bottom;  // then it is known up to here only
      sum += tie.weight * other.xNear(crossesLine ? row_ - (downwards_ ? 1 : -1) : row_);
      weight += tie.weight;
    }
    return std::floor(weight > 0 ? sum / weight + 0.5 : frame_ / 2) + kTieBreak;
  }

  // Boxes go first, from the middle outwards, with their targets spread so that they keep their order.
  // Long bars then take the gaps between them.
  void addBars(std::span<const int> starting) {
    boxes_.clear();
    for (const int bar : starting) {
      if (!isLane(bar)) boxes_.push_back({bar, targetOf(bar), bars_[bar].width / 2, kNewStiffness});
    }
    std::stable_sort(boxes_.begin(), boxes_.end(), [](const Placed& a, const Placed& b) {
      return std::pair{a.x, a.bar} < std::pair{b.x, b.bar};
    });
    spreadBoxes();
    const int count = sizeOf(boxes_);
    for (int done = 0; done < count; ++done)
      insert(boxes_[(count - 1) / 2 + (done % 2 == 0 ? -done : done + 1) / 2]);
    for (const int bar : starting) {
      if (isLane(bar)) insert({bar, targetOf(bar), bars_[bar].width / 2, kNewStiffness});
    }
  }

  [[nodiscard]] bool isLane(int bar) const { return bars_[bar].lane; }

  void spreadBoxes() {
    pooling_.clear();
    double packed = 0;
    for (Placed& box : boxes_) {
      pooling_.add(box.x - packed - box.half, 1);
      box.x = packed + box.half;
      packed += 2 * box.half;
    }
    pooling_.finish(0, frame_ - packed, [&](int at, double shift) { boxes_[at].x += shift; });
  }

  void insert(Placed newcomer) {
    const auto isLeft = [&](const Placed& placed) { return placed.x < newcomer.x; };
    const int nearest =
        static_cast<int>(std::partition_point(line_.begin(), line_.end(), isLeft) - line_.begin());
    before_.assign(1, 0);
    for (const Placed& placed : line_) before_.push_back(before_.back() + 2 * placed.half);
    Choice best;
    for (int away = 0; away <= kGapReach; ++away) {
      if (nearest - away >= 0) tryGap(newcomer, nearest - away, best);
      if (away > 0 && nearest + away <= sizeOf(line_)) tryGap(newcomer, nearest + away, best);
    }
    newcomer.x = best.x;
    for (const int step : {-1, 1}) {
      push(newcomer, best.gap, step, [](Placed& placed, double by) {
        placed.x += by;
        return true;
      });
    }
    line_.insert(line_.begin() + best.gap, newcomer);
  }

  // Visits the bars on one side of a gap that the newcomer would push, for as long as `visit` agrees.
  template <class Visit>
  void push(const Placed& newcomer, int gap, int step, Visit visit) {
    double face = newcomer.x + step * newcomer.half;
    for (int at = step < 0 ? gap - 1 : gap; at >= 0 && at < sizeOf(line_); at += step) {
      Placed& placed = line_[at];
      const double by = face + step * placed.half - placed.x;
      if (by * step <= 0 || !visit(placed, by)) return;
      face += step * 2 * placed.half;
    }
  }

  // The newcomer may touch either neighbour, or be at its target.
  void tryGap(Placed newcomer, int gap, Choice& best) {
    const double target = newcomer.x;
    const double leftmost = before_[gap] + newcomer.half;
    const double rightmost = std::max(leftmost, frame_ - (before_.back() - before_[gap]) - newcomer.half);
    const double left = gap > 0 ? line_[gap - 1].x + line_[gap - 1].half + newcomer.half : leftmost;
    const double right = gap < sizeOf(line_) ? line_[gap].x - line_[gap].half - newcomer.half : rightmost;
    const double toll = isLane(newcomer.bar) ? solitude(newcomer, gap) : 0;
    for (const double x : {left, right, std::clamp(target, std::min(left, right), std::max(left, right))}) {
      newcomer.x = std::clamp(x, leftmost, rightmost);
      double cost = toll + std::abs(newcomer.x - target);
      for (const int step : {-1, 1}) {
        push(newcomer, gap, step, [&](Placed& placed, double by) {
          return (cost += std::abs(by) * placed.stiffness) < best.cost;
        });
      }
      if (cost < best.cost) best = {cost, gap, newcomer.x};
    }
  }

  // Lanes that run side by side form a gutter, and leave the rows ahead in few, wide pieces.
  [[nodiscard]] double solitude(const Placed& lane, int gap) const {
    const int ahead = rowsAhead(bars_[lane.bar]);
    int accompanied = gap == 0 || gap == sizeOf(line_) ? ahead / 2 : 0;
    for (const int at : {gap - 1, gap}) {
      if (at >= 0 && at < sizeOf(line_)) accompanied = std::max(accompanied, rowsAhead(bars_[line_[at].bar]));
    }
    return kSolitudePrice * std::max(ahead - accompanied, 0);
  }

  [[nodiscard]] double totalCost() const {
    double cost = 0;
    for (const Bar& bar : bars_) {
      for (int at = 1; at < sizeOf(bar.xs); ++at)
        cost += bar.stiffness * std::abs(bar.xs[at] - bar.xs[at - 1]);
    }
    for (const Tie& tie : ties_) {
      const int row = std::max(bars_[tie.a].top, bars_[tie.b].top);
      cost += tie.weight * std::abs(bars_[tie.a].xNear(row) - bars_[tie.b].xNear(row));
    }
    return cost;
  }

  std::vector<Bar>& bars_;
  const std::vector<Tie>& ties_;
  Buckets tiesOf_;  // for each bar: twice the tie, plus one for its second end
  double frame_;
  int firstRow_ = std::numeric_limits<int>::max();
  int lastRow_ = 0;
  bool downwards_ = true;
  int row_ = 0;
  std::vector<Placed> line_;    // the row in hand, from the left
  std::vector<double> before_;  // for each of its gaps, the width of all on its left
  std::vector<Placed> boxes_;
  place::Pooling pooling_;
};

}  // namespace

double Bar::xNear(int row) const { return xs[std::clamp(row, top, bottom) - top]; }

void arrangeBars(std::vector<Bar>& bars, const std::vector<Tie>& ties, double frame) {
  if (!bars.empty()) BarArranger(bars, ties, frame).run();
}

}  // namespace sugi::layout::fit
