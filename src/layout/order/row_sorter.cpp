#include "layout/order/row_sorter.hpp"

#include <tuple>

#include "layout/order/crossings.hpp"

namespace sugi::layout::order {

RowSorter::RowSorter(const Graph& graph, std::span<const int> clusterPlaces)
    : graph_(graph), clusterPlaces_(clusterPlaces), clusters_(graph.clusters.size()) {}

void RowSorter::follow(const Row& row) {
  ++followed_;
  if (clusters_.empty()) return;
  for (int at = 0; at < sizeOf(row); ++at) {
    if (const int cluster = clusterOpenedBy(row[at]); cluster != kNone) {
      clusters_[cluster].followedAt = at;
      clusters_[cluster].followedIn = followed_;
    }
  }
}

void RowSorter::sort(int layer, Row& row, std::vector<double>& keys) {
  if (!clusters_.empty()) averageClusters(row, keys);
  units_.clear();
  for (int at = 0; at < sizeOf(row); ++at) {
    if (clusters_.empty()) {
      units_.push_back({kNone, at, keys[at]});
    } else if (graph_.kindOf(row[at]) != EntryKind::RightBorder) {
      units_.push_back({parentOf(row[at]), at, keys[at]});
    }
  }
  std::sort(units_.begin(), units_.end(), [](const Unit& a, const Unit& b) {
    return std::tie(a.parent, a.key, a.position) < std::tie(b.parent, b.key, b.position);
  });
  if (!graph_.constraints.empty()) honourConstraints(layer, row);
  sorted_.clear();
  if (clusters_.empty()) {
    for (const Unit& unit : units_) sorted_.push_back(row[unit.position]);
  } else {
    keepClusterOrder(row);
    unfold(row);
  }
  std::copy(sorted_.begin(), sorted_.end(), row.begin());
  follow(row);
}

int RowSorter::parentOf(Entry entry) const {
  return graph_.isBorder(entry) ? graph_.vertices[entry].around : graph_.homeOf(entry);
}

int RowSorter::clusterOpenedBy(Entry entry) const {
  return graph_.kindOf(entry) == EntryKind::LeftBorder ? graph_.vertices[entry].cluster : kNone;
}

// A cluster's key is the mean of all that it holds; an empty one keeps its border's.
void RowSorter::averageClusters(const Row& row, std::vector<double>& keys) {
  present_.clear();
  for (int at = 0; at < sizeOf(row); ++at) {
    if (const int cluster = clusterOpenedBy(row[at]); cluster != kNone) {
      present_.push_back(cluster);
      clusters_[cluster].border = at;
      clusters_[cluster].keySum = 0;
      clusters_[cluster].keyCount = 0;
      clusters_[cluster].firstUnit = sizeOf(row);
    }
  }
  const auto add = [&](int cluster, double sum, int count) {
    if (cluster == kNone) return;
    clusters_[cluster].keySum += sum;
    clusters_[cluster].keyCount += count;
  };
  for (int at = 0; at < sizeOf(row); ++at) {
    if (!graph_.isBorder(row[at])) add(parentOf(row[at]), keys[at], 1);
  }
  std::sort(present_.rbegin(), present_.rend());
  for (const int cluster : present_) {
    const ClusterState& state = clusters_[cluster];
    if (state.keyCount > 0) keys[state.border] = state.keySum / state.keyCount;
    add(parentOf(row[state.border]), state.keySum, state.keyCount);
  }
}

// Each unit draws what must precede it to its left. Constraints in different clusters order the clusters.
void RowSorter::honourConstraints(int layer, const Row& row) {
  const auto positions = constraintPositions(graph_, layer, row);
  if (positions.empty()) return;
  std::vector<int> unitAt(row.size(), kNone);
  for (int unit = 0; unit < sizeOf(units_); ++unit) unitAt[units_[unit].position] = unit;
  std::vector<std::pair<int, int>> demands;  // later unit, earlier unit
  for (int index = 0; index < sizeOf(positions); ++index) {
    if (!graph_.constraints[graph_.constraintsOfLayer[layer][index]].ordered) continue;
    int left = unitAt[positions[index].first];
    int right = unitAt[positions[index].second];
    const int common = graph_.clusters.common(units_[left].parent, units_[right].parent);
    for (int* unit : {&left, &right})
      while (units_[*unit].parent != common) *unit = unitAt[clusters_[units_[*unit].parent].border];
    demands.emplace_back(right, left);
  }
  std::sort(demands.begin(), demands.end());
  const Buckets demandsOf(sizeOf(units_), sizeOf(demands), [&](int demand) { return demands[demand].first; });
  std::vector<Unit> placed;
  std::vector<int> met(units_.size(), kNone);  // demands followed so far; kNone before the unit is reached
  std::vector<int> stack;
  const auto visit = [&](int unit) {
    if (met[unit] != kNone) return;
    met[unit] = 0;
    stack.push_back(unit);
  };
  for (int start = 0; start < sizeOf(units_); ++start) {
    for (visit(start); !stack.empty();) {
      const int unit = stack.back();
      if (met[unit] < sizeOf(demandsOf[unit])) {
        visit(demands[demandsOf[unit][met[unit]++]].second);
      } else {
        placed.push_back(units_[unit]);
        stack.pop_back();
      }
    }
  }
  units_.swap(placed);
}

// Siblings that go on from the row followed trade places until they stand as they do there. Swimlanes stand
// in order.
void RowSorter::keepClusterOrder(const Row& row) {
  const auto stateOf = [&](const Unit& unit) { return clusters_[clusterOpenedBy(row[unit.position])]; };
  places_.clear();
  continuing_.clear();
  for (int unit = 0; unit < sizeOf(units_); ++unit) {
    const int cluster = clusterOpenedBy(row[units_[unit].position]);
    if (cluster == kNone) continue;
    if (graph_.laneKinds[cluster] != Lanes::Along && clusterPlaces_.empty() &&
        stateOf(units_[unit]).followedIn != followed_)
      continue;
    places_.push_back(unit);
    continuing_.push_back(units_[unit]);
  }
  const auto placeOf = [&](const Unit& unit) {
    const int cluster = clusterOpenedBy(row[unit.position]);
    if (graph_.laneKinds[cluster] == Lanes::Along) return std::pair{unit.parent, cluster};
    return std::pair{unit.parent,
                     clusterPlaces_.empty() ? clusters_[cluster].followedAt : clusterPlaces_[cluster]};
  };
  std::sort(continuing_.begin(), continuing_.end(),
            [&](const Unit& a, const Unit& b) { return placeOf(a) < placeOf(b); });
  for (int index = 0; index < sizeOf(places_); ++index) units_[places_[index]] = continuing_[index];
}

// From units grouped by parent to the nested row.
void RowSorter::unfold(const Row& row) {
  for (int unit = sizeOf(units_) - 1; unit >= 0; --unit) {
    if (units_[unit].parent != kNone) clusters_[units_[unit].parent].firstUnit = unit;
  }
  int outermostNext = 0;
  for (int open = kNone;;) {
    int& next = open == kNone ? outermostNext : clusters_[open].firstUnit;
    if (next < sizeOf(units_) && units_[next].parent == open) {
      sorted_.push_back(row[units_[next++].position]);
      if (const int opened = clusterOpenedBy(sorted_.back()); opened != kNone) open = opened;
    } else if (open == kNone) {
      return;
    } else {
      sorted_.push_back(row[clusters_[open].border] + 1);
      open = parentOf(sorted_.back());
    }
  }
}

}  // namespace sugi::layout::order
