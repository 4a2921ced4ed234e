#include "layout/geometry/box_index.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sugi::layout {
namespace {

constexpr int kVisitsToPlant = 48;  // planting a group costs about as much as so many visits to it
constexpr int kMostLoose = 2;       // groups, for which a tree saves nothing
constexpr int kWorkOfGroup = 5;

}  // namespace

void BoxIndex::append(std::vector<Group>& groups, int level, const Entry& entry) {
  if (groups.empty() || groups.back().count == kGroupSize || groups.back().level != level)
    groups.emplace_back().level = level;
  Group& group = groups.back();
  const int at = group.count++;
  group.lefts[at] = entry.box.left;
  group.tops[at] = entry.box.top;
  group.rights[at] = entry.box.right;
  group.bottoms[at] = entry.box.bottom;
  group.ids[at] = entry.id;
}

// By the coordinate that varies most. The first part is a power of two, so no group straddles a division.
void BoxIndex::divide(std::span<Entry> entries) {
  Box outer = kNoBox;
  Box inner{-kFar, -kFar, kFar, kFar};
  for (const auto& [box, id] : entries) {
    outer = united(outer, box);
    inner = {std::max(inner.left, box.left), std::max(inner.top, box.top), std::min(inner.right, box.right),
             std::min(inner.bottom, box.bottom)};
  }
  double Box::*widest = &Box::left;
  for (double Box::*side : {&Box::top, &Box::right, &Box::bottom}) {
    if (std::abs(outer.*side - inner.*side) > std::abs(outer.*widest - inner.*widest)) widest = side;
  }
  const auto before = [widest](const Entry& a, const Entry& b) {
    if (a.box.*widest != b.box.*widest) return a.box.*widest < b.box.*widest;
    return std::tie(a.id, a.box.left, a.box.top, a.box.right, a.box.bottom) <
           std::tie(b.id, b.box.left, b.box.top, b.box.right, b.box.bottom);
  };
  if (entries.size() <= kGroupSize) return std::sort(entries.begin(), entries.end(), before);
  if (cancellation_ != nullptr) cancellation_->count(sizeOf(entries));
  const int middle = static_cast<int>(std::bit_floor(entries.size() - 1));
  std::nth_element(entries.begin(), entries.begin() + middle, entries.end(), before);
  divide(entries.first(middle));
  divide(entries.subspan(middle));
}

void BoxIndex::plant() {
  std::size_t leaves = loose_.size();
  auto merged = trees_.end();
  while (merged != trees_.begin() && merged[-1].leafCount < 2 * leaves) leaves += (--merged)->leafCount;
  std::vector<Entry> entries;
  entries.reserve(leaves * kGroupSize);
  const auto take = [&](std::span<const Group> groups) {
    for (const Group& leaf : groups) {
      for (int at = 0; at < leaf.count; ++at) entries.push_back(leaf[at]);
    }
  };
  take(std::exchange(loose_, {}));
  looseVisits_ = 0;
  std::for_each(merged, trees_.end(),
                [&](const Tree& tree) { take(std::span(tree.groups).first(tree.leafCount)); });
  trees_.erase(merged, trees_.end());
  divide(entries);
  Tree& tree = trees_.emplace_back();
  tree.groups.reserve(entries.size() / (kGroupSize - 1) + kGroupSize);
  for (const Entry& entry : entries) append(tree.groups, 0, entry);
  tree.leafCount = tree.groups.size();
  for (int first = 0, end = sizeOf(tree.groups); end - first > 1; end = sizeOf(tree.groups)) {
    for (; first < end; ++first) {
      const Group& group = tree.groups[first];
      Box bounds = kNoBox;
      for (int at = 0; at < group.count; ++at) bounds = united(bounds, group[at].box);
      append(tree.groups, group.level + 1, {bounds, first});
    }
  }
}

template <class Region>
BoxIndex::Query<Region>::Query(BoxIndex& index, const Region& area) : index_(index), area_(area) {
  if (index.cancellation_ != nullptr)
    index.cancellation_->count(1 + index.work_ - std::exchange(index.counted_, index.work_));
  const std::int64_t loose = std::ssize(index.loose_);
  if (index.queries_ == 0 && loose > kMostLoose && index.looseVisits_ > kVisitsToPlant * loose) index.plant();
  ++index.queries_;
}

template <class Region>
const BoxIndex::Group* BoxIndex::Query<Region>::nextGroup() {
  if (depth_ > 0) {
    Visit& parent = path_[depth_ - 1];
    const int child = parent.group->ids[std::countr_zero(parent.met)];
    parent.met &= parent.met - 1;
    depth_ -= parent.met == 0 ? 1 : 0;
    return &index_.trees_[begun_ - 1].groups[child];
  }
  if (begun_ < sizeOf(index_.trees_)) return &index_.trees_[begun_++].groups.back();
  const int loose = begun_ - sizeOf(index_.trees_);
  if (loose == sizeOf(index_.loose_)) return nullptr;
  ++begun_;
  ++index_.looseVisits_;
  return &index_.loose_[loose];
}

template <class Region>
bool BoxIndex::Query<Region>::findLeaf() {
  const Region area = area_;  // a copy can stay in registers
  while (const Group* group = nextGroup()) {
    index_.work_ += kWorkOfGroup;
    std::array<double, kGroupSize> gaps;
    for (int at = 0; at < kGroupSize; ++at) gaps[at] = separation((*group)[at].box, area);
    unsigned met = 0;
    for (int at = 0; at < kGroupSize; ++at) met |= static_cast<unsigned>(gaps[at] <= 0) << at;
    met &= (1U << group->count) - 1;
    if (met == 0) continue;
    if (group->level == 0) {
      leaf_ = {group, met};
      return true;
    }
    path_[depth_++] = {group, met};
  }
  return false;
}

template class BoxIndex::Query<Box>;
template class BoxIndex::Query<Stroke>;

}  // namespace sugi::layout
