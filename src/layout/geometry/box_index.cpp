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

}  // namespace sugi::layout
