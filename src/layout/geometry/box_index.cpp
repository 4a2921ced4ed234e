#include "layout/geometry/box_index.hpp"

#include <algorithm>
#include <tuple>

namespace sugi::layout {

void BoxIndex::plant() {
  int begin = planted_;
  planted_ = sizeOf(entries_);
  while (!trees_.empty() && begin - trees_.back().root.begin < 2 * (planted_ - begin)) {
    begin = trees_.back().root.begin;
    trees_.pop_back();
  }
  int branches = 2;
  for (int size = planted_ - begin; size > kLeafSize; size = (size + 1) / 2) branches *= 2;
  trees_.push_back({{1, begin, planted_}, std::vector<Box>(branches)});
  grow(trees_.back(), trees_.back().root);
}

void BoxIndex::grow(Tree& tree, Branch branch) {
  const auto first = entries_.begin() + branch.begin;
  const auto last = entries_.begin() + branch.end;
  Box outer = kNoBox;
  Box inner{-kFar, -kFar, kFar, kFar};
  for (auto entry = first; entry != last; ++entry) {
    const Box& box = entry->box;
    outer = united(outer, box);
    inner = {std::max(inner.left, box.left), std::max(inner.top, box.top), std::min(inner.right, box.right),
             std::min(inner.bottom, box.bottom)};
  }
  tree.bounds[branch.number] = outer;

  double Box::*widest = &Box::left;
  for (double Box::*side : {&Box::top, &Box::right, &Box::bottom}) {
    if (std::abs(outer.*side - inner.*side) > std::abs(outer.*widest - inner.*widest)) widest = side;
  }
  const auto before = [widest](const Entry& a, const Entry& b) {
    if (a.box.*widest != b.box.*widest) return a.box.*widest < b.box.*widest;
    return std::tie(a.id, a.box.left, a.box.top, a.box.right, a.box.bottom) <
           std::tie(b.id, b.box.left, b.box.top, b.box.right, b.box.bottom);
  };
  if (branch.isLeaf()) return std::sort(first, last, before);
  if (cancellation_ != nullptr) cancellation_->count(branch.end - branch.begin);
  std::nth_element(first, entries_.begin() + branch.middle(), last, before);
  grow(tree, branch.lower());
  grow(tree, branch.upper());
}

template <class Region>
BoxIndex::Query<Region>::Query(BoxIndex& index, const Region& area) : index_(index), area_(area) {
  if (index.cancellation_ != nullptr)
    index.cancellation_->count(1 + index.work_ - std::exchange(index.counted_, index.work_));
  if (sizeOf(index.entries_) - index.planted_ > kLeafSize) index.plant();
}

// Whether the area meets any of these entries.
template <class Region>
bool BoxIndex::Query<Region>::enter(int begin, int end) {
  index_.work_ += end - begin;
  leaf_ = index_.entries_.data() + begin;
  unsigned met = 0;
  for (int at = 0; at < end - begin; ++at) met |= static_cast<unsigned>(meet(leaf_[at].box, area_)) << at;
  return (met_ = met) != 0;
}

template <class Region>
bool BoxIndex::Query<Region>::findLeaf() {
  const Region area = area_;  // a copy can stay in registers
  const auto offer = [&](Branch branch) {
    ++index_.work_;
    pending_[count_] = branch;
    count_ += static_cast<int>(meet(index_.trees_[begun_ - 1].bounds[branch.number], area));
  };
  while (count_ > 0 || begun_ < sizeOf(index_.trees_)) {
    if (count_ == 0) {
      offer(index_.trees_[begun_++].root);
    } else if (const Branch branch = pending_[--count_]; !branch.isLeaf()) {
      offer(branch.upper());
      offer(branch.lower());
    } else if (enter(branch.begin, branch.end)) {
      return true;
    }
  }
  return begun_++ == sizeOf(index_.trees_) && enter(index_.planted_, sizeOf(index_.entries_));
}

template class BoxIndex::Query<Box>;
template class BoxIndex::Query<Stroke>;

}  // namespace sugi::layout
