#include "layout/order/border_layers.hpp"

namespace sugi::layout::order {
namespace {

using Ranges = std::vector<LayerRange>;

// Into disjoint ranges, from the top.
void unite(Ranges& ranges) {
  sortBy(ranges, [](LayerRange range) { return range.first; });
  int count = 0;
  for (const LayerRange range : ranges) {
    if (count == 0 || range.first > ranges[count - 1].last) ranges[count++] = range;
    ranges[count - 1].last = std::max(ranges[count - 1].last, range.last);
  }
  ranges.resize(count);
}

// A cluster is also in use where it or a child starts or ends, and where two children stand side by side.
void addChildren(const ClusterTree& clusters, std::span<const LayerRange> lengths,
                 std::vector<Ranges>& used) {
  std::vector<int> byStart = numbersBelow(clusters.size());
  sortBy(byStart, [&](int cluster) { return lengths[cluster].first; });
  std::vector<int> reached(clusters.size(), kNone);  // by the children so far
  for (const int cluster : byStart) {
    const auto [first, last] = lengths[cluster];
    used[cluster].insert(used[cluster].end(), {{first, first}, {last, last}});
    const int parent = clusters.parent(cluster);
    if (parent == kNone) continue;
    used[parent].insert(used[parent].end(),
                        {{first, std::clamp(reached[parent], first, last)}, {last, last}});
    reached[parent] = std::max(reached[parent], last);
  }
}

void linkNested(const ClusterTree& clusters, std::vector<Borders>& all) {
  std::vector<int> inRows = numbersBelow(sizeOf(all));
  sortBy(inRows, [&](int at) { return std::pair{all[at].layer, clusters.preorderOf(all[at].cluster)}; });
  std::vector<Borders*> open;
  for (const int at : inRows) {
    Borders& own = all[at];
    while (!open.empty() &&
           (open.back()->layer != own.layer || !clusters.holds(open.back()->cluster, own.cluster)))
      open.pop_back();
    if (!open.empty()) {
      own.around = open.back()->cluster;
      open.back()->within = clusters.parent(own.cluster);
    }
    open.push_back(&own);
  }
}

}  // namespace

std::vector<Borders> neededBorders(const ClusterTree& clusters, std::span<const LayerRange> lengths,
                                   std::vector<Ranges> used) {
  addChildren(clusters, lengths, used);
  for (Ranges& ranges : used) unite(ranges);
  std::vector<Borders> all;
  for (int cluster = clusters.size() - 1; cluster >= 0; --cluster) {
    const LayerRange length = lengths[cluster];
    const int parent = clusters.parent(cluster);
    const std::span<const LayerRange> outer = parent == kNone ? lengths.subspan(cluster, 1) : used[parent];
    Ranges needed = std::move(used[cluster]);
    for (int at = countWhile(sizeOf(outer), [&](int range) { return outer[range].last < length.first; });
         at < sizeOf(outer) && outer[at].first <= length.last; ++at)
      needed.push_back(outer[at]);
    unite(needed);
    for (const auto [first, last] : needed) {
      for (int layer = std::max(first, length.first); layer <= std::min(last, length.last); ++layer)
        all.push_back({cluster, layer, kNone, cluster});
    }
  }
  linkNested(clusters, all);
  return all;
}

}  // namespace sugi::layout::order
