#include "layout/order/blocks.hpp"

#include <limits>

#include "base/geometry.hpp"
#include "layout/support/isotonic.hpp"

namespace sugi::layout {
namespace {

constexpr int kBlockPasses = 5;
constexpr double kTieBreak = 1;  // a box that is torn between both sides of a column always takes the same
constexpr int kGapReach = 48;    // gaps that a block tries on either side of its target
constexpr double kNewStiffness = 0.3;  // of a block in the row in which it starts
constexpr double kSolitudePrice = 12;  // points for each row in which a long block has no such neighbour
constexpr std::int64_t kMostRowWork = 100'000;  // the blocks that start in a row, times all that are in it

class BlockArranger {
 public:
  BlockArranger(std::vector<Block>& blocks, const std::vector<Net>& nets, double frame)
      : blocks_(blocks),
        nets_(nets),
        netsOf_(sizeOf(blocks), 2 * sizeOf(nets),
                [&](int end) { return end % 2 == 0 ? nets[end / 2].a : nets[end / 2].b; }),
        frame_(frame) {
    for (const Block& block : blocks) {
      firstRow_ = std::min(firstRow_, block.top);
      lastRow_ = std::max(lastRow_, block.bottom);
    }
    std::vector<double> loads(lastRow_ - firstRow_ + 1, 0);
    for (const Block& block : blocks) {
      for (int row = block.top; row <= block.bottom; ++row)
        frame_ = std::max(frame_, loads[row - firstRow_] += block.width);
    }
  }

  void run(Cancellation& cancellation) {
    std::vector<Block> best;
    double least = kFar;
    for (int pass = 0; pass < kBlockPasses; ++pass) {
      downwards_ = pass % 2 == 0;
      sweep(cancellation);
      if (const double cost = totalCost(); cost < least) {
        least = cost;
        best = blocks_;
      }
    }
    blocks_ = std::move(best);
  }

 private:
  struct Placed {
    int block;
    double x;
    double half;
    double stiffness;
  };

  struct Choice {
    double cost = kFar;
    int gap = 0;
    double x = 0;
  };

  [[nodiscard]] int startOf(const Block& block) const { return downwards_ ? block.top : block.bottom; }
  [[nodiscard]] int rowsAhead(const Block& block) const {
    return downwards_ ? block.bottom - row_ : row_ - block.top;
  }

  void sweep(Cancellation& cancellation) {
    const int rowCount = lastRow_ - firstRow_ + 1;
    const Buckets starting(rowCount, sizeOf(blocks_),
                           [&](int block) { return startOf(blocks_[block]) - firstRow_; });
    line_.clear();
    for (int done = 0; done < rowCount; ++done) {
      row_ = downwards_ ? firstRow_ + done : lastRow_ - done;
      std::erase_if(line_, [&](const Placed& placed) { return rowsAhead(blocks_[placed.block]) < 0; });
      const std::span<const int> added = starting[row_ - firstRow_];
      const std::int64_t work = (std::ssize(line_) + sizeOf(added)) * (1 + std::int64_t{sizeOf(added)});
      work <= kMostRowWork ? insertBlocks(added) : mergeBlocks(added);
      cancellation.count(std::min(work, kMostRowWork));
      for (Placed& placed : line_) {
        Block& block = blocks_[placed.block];
        if (block.xs.empty()) block.xs.assign(block.bottom - block.top + 1, placed.x);
        if (startOf(block) == row_) std::fill(block.xs.begin(), block.xs.end(), placed.x);
        block.xs[row_ - block.top] = placed.x;
        placed.stiffness = block.stiffness;
      }
    }
  }

  [[nodiscard]] double targetOf(int block) const {
    double sum = 0;
    double weight = 0;
    for (const int end : netsOf_[block]) {
      const Net& net = nets_[end / 2];
      const Block& other = blocks_[net.a + net.b - block];
      if (other.xs.empty()) continue;
      const bool crossesLine = other.top < row_ && row_ < other.bottom;  // then it is known up to here only
      sum += net.weight * other.xNear(crossesLine ? row_ - (downwards_ ? 1 : -1) : row_);
      weight += net.weight;
    }
    return std::floor(weight > 0 ? sum / weight + 0.5 : frame_ / 2) + kTieBreak;
  }

  [[nodiscard]] Placed atTarget(int block) const {
    return {block, targetOf(block), blocks_[block].width / 2, kNewStiffness};
  }

  // All at once, each in the gap at its target.
  void mergeBlocks(std::span<const int> starting) {
    for (const int block : starting) line_.push_back(atTarget(block));
    spread(line_);
  }

  // Boxes go first, from the middle outwards, with their targets spread so that they keep their order.
  // Long blocks then take the gaps between them.
  void insertBlocks(std::span<const int> starting) {
    boxes_.clear();
    for (const int block : starting) {
      if (!blocks_[block].column) boxes_.push_back(atTarget(block));
    }
    if (!boxes_.empty()) spread(boxes_);
    const int count = sizeOf(boxes_);
    for (int done = 0; done < count; ++done)
      insert(boxes_[(count - 1) / 2 + (done % 2 == 0 ? -done : done + 1) / 2]);
    for (const int block : starting) {
      if (blocks_[block].column) insert(atTarget(block));
    }
  }

  void spread(std::vector<Placed>& row) {
    sortBy(row, [](const Placed& placed) { return placed.x; });
    for (double before = 0; const Placed& placed : row)
      spreader_.add(placed.x, placed.stiffness / kNewStiffness,
                    std::exchange(before, placed.half) + placed.half);
    spreader_.finish({row.front().half, frame_ - row.back().half}, [&](int at, double x) { row[at].x = x; });
  }

  void insert(Placed newcomer) {
    const int nearest = countWhile(sizeOf(line_), [&](int at) { return line_[at].x < newcomer.x; });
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

  // Visits the blocks on one side of a gap that the newcomer would push, for as long as `visit` agrees.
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
    const double penalty = blocks_[newcomer.block].column ? solitude(newcomer, gap) : 0;
    for (const double x : {left, right, std::clamp(target, std::min(left, right), std::max(left, right))}) {
      newcomer.x = std::clamp(x, leftmost, rightmost);
      double cost = penalty + std::abs(newcomer.x - target);
      for (const int step : {-1, 1}) {
        push(newcomer, gap, step, [&](Placed& placed, double by) {
          return (cost += std::abs(by) * placed.stiffness) < best.cost;
        });
      }
      if (cost < best.cost) best = {cost, gap, newcomer.x};
    }
  }

  // Columns that run side by side form a gutter, and leave the rows ahead in few, wide stretches.
  [[nodiscard]] double solitude(const Placed& column, int gap) const {
    const int ahead = rowsAhead(blocks_[column.block]);
    int accompanied = gap == 0 || gap == sizeOf(line_) ? ahead / 2 : 0;
    for (const int at : {gap - 1, gap}) {
      if (at >= 0 && at < sizeOf(line_))
        accompanied = std::max(accompanied, rowsAhead(blocks_[line_[at].block]));
    }
    return kSolitudePrice * std::max(ahead - accompanied, 0);
  }

  [[nodiscard]] double totalCost() const {
    double cost = 0;
    for (const Block& block : blocks_) {
      for (int at = 1; at < sizeOf(block.xs); ++at)
        cost += block.stiffness * std::abs(block.xs[at] - block.xs[at - 1]);
    }
    for (const Net& net : nets_) {
      const int row = std::max(blocks_[net.a].top, blocks_[net.b].top);
      cost += net.weight * std::abs(blocks_[net.a].xNear(row) - blocks_[net.b].xNear(row));
    }
    return cost;
  }

  std::vector<Block>& blocks_;
  const std::vector<Net>& nets_;
  Buckets netsOf_;  // for each block: twice the net, plus one for its second end
  double frame_;
  int firstRow_ = std::numeric_limits<int>::max();
  int lastRow_ = 0;
  bool downwards_ = true;
  int row_ = 0;
  std::vector<Placed> line_;    // the row in hand, from the left
  std::vector<double> before_;  // for each of its gaps, the width of all on its left
  std::vector<Placed> boxes_;
  Spreader spreader_;
};

}  // namespace

void arrangeBlocks(std::vector<Block>& blocks, const std::vector<Net>& nets, double frame,
                   Cancellation& cancellation) {
  if (!blocks.empty()) BlockArranger(blocks, nets, frame).run(cancellation);
}

}  // namespace sugi::layout
