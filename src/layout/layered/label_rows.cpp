#include "layout/layered/label_rows.hpp"

#include "layout/geometry/terminal.hpp"
#include "layout/order/lanes.hpp"

namespace sugi::layout {

LabelRows::LabelRows(const Problem& problem, const Ordering& ordering, const Bundles& bundles,
                     const LayeredGraph& graph)
    : problem_(problem),
      ordering_(ordering),
      bundles_(bundles),
      graph_(graph),
      hasLanes_(hasAnyLanes(problem)) {
  const auto edgesToward = [&](Vertical side) {
    return Buckets(sizeOf(problem.nodes), sizeOf(problem.edges), [&](int edge) {
      const bool ownsDummy =
          !bundles.isBranch(edge) || (!isEmpty(problem.edges[edge].label) && bundles.ownEndOf(edge) != side);
      return graph.edges[edge].kind == EdgeKind::Normal && ownsDummy ? end(edge, opposite(side)).node : kNone;
    });
  };
  edgesToward_[kUp] = edgesToward(kUp);
  if (!bundles.buses) return;
  edgesToward_[kDown] = edgesToward(kDown);
  nextPlaces_.resize(problem.edges.size());
  seenBeyond_.resize(problem.clusters.size(), kNone);
}

double LabelRows::shareOf(const End& end) const {
  const Node& node = problem_.nodes[end.node];
  return portShare(portOffset(node, end), node.size.width);
}

std::span<const LayerEntry> LabelRows::between(VertexRow above, std::span<const LayerEntry> below) {
  crossers_.clear();
  const auto cross = [&](LayerEntry entry, double upperPlace, double lowerPlace) {
    crossers_.push_back({entry, (upperPlace - above.first + 0.5) / (above.end - above.first),
                         (lowerPlace + 0.5) / sizeOf(below)});
  };
  const auto crossEdge = [&](int edge, double lowerPlace) {
    const End& upper = end(edge, kUp);
    const int start = graph_.vertexOf[upper.node];
    const int passed = above.layer - graph_.vertices[start].layer;
    cross({EntryKind::Dummy, edge}, passed == 0 ? start + shareOf(upper) : graph_.chainOf(edge)[passed],
          lowerPlace);
  };
  for (int at = 0; at < sizeOf(below); ++at) {
    const LayerEntry entry = below[at];
    if (entry.kind == EntryKind::Node) {
      for (const int edge : edgesToward_[kUp][entry.owner]) crossEdge(edge, at + shareOf(end(edge, kDown)));
    } else if (entry.kind == EntryKind::Dummy) {
      for (int edge = entry.owner; edge != kNone; edge = ordering_.nextParallel[edge]) crossEdge(edge, at);
    } else if (const int last = graph_.clusters[entry.owner].borders[kDown][sideOfBorder(entry.kind)];
               last >= above.first) {
      cross(entry, last, at);
    }
  }
  sortBy(crossers_, [](const Crosser& crosser) { return crosser.upper + crosser.lower; });
  if (!problem_.clusters.empty()) crossBordersEarly();
  entries_.clear();
  for (const Crosser& crosser : crossers_) entries_.push_back(crosser.entry);
  return finish();
}

// An edge that crosses a cluster's side near a layer of labels passes that layer outside, and keeps the box
// tight.
void LabelRows::crossBordersEarly() {
  const auto stepOut = [&](int at, Horizontal side) {
    for (int next = at + stepOf(side); next >= 0 && next < sizeOf(crossers_);
         at = next, next += stepOf(side)) {
      const Crosser& edge = crossers_[at];
      const Crosser& border = crossers_[next];
      if (edge.entry.kind != EntryKind::Dummy ||
          border.entry.kind != (side == kLeft ? EntryKind::LeftBorder : EntryKind::RightBorder) ||
          (edge.upper < border.upper) == (edge.lower < border.lower))
        return;
      std::swap(crossers_[at], crossers_[next]);
    }
  };
  for (int at = 0; at < sizeOf(crossers_); ++at) stepOut(at, kLeft);
  for (int at = sizeOf(crossers_) - 1; at >= 0; --at) stepOut(at, kRight);
}

std::span<const LayerEntry> LabelRows::beside(std::span<const LayerEntry> own, Vertical side,
                                              std::span<const LayerEntry> other) {
  for (int at = 0; at < sizeOf(other); ++at) {
    const auto [kind, owner] = other[at];
    if (kind == EntryKind::LeftBorder) seenBeyond_[owner] = answers_;
    for (int edge = owner; kind == EntryKind::Dummy && edge != kNone; edge = ordering_.nextParallel[edge])
      nextPlaces_[edge] = at;
    if (kind != EntryKind::Node) continue;
    for (const int edge : edgesToward_[opposite(side)][owner]) nextPlaces_[edge] = at;
  }
  entries_.clear();
  for (const auto [kind, owner] : own) {
    if (kind == EntryKind::Node) {
      const std::span<int> edges = edgesToward_[side].edit(owner);
      sortBy(edges, [&](int edge) {
        return std::pair{shareOf(end(edge, opposite(side))), nextPlaces_[bundles_.trunkOf(edge)]};
      });
      for (const int edge : edges) entries_.push_back({EntryKind::Dummy, edge});
    } else if (kind == EntryKind::Dummy) {
      for (int edge = owner; edge != kNone; edge = ordering_.nextParallel[edge])
        entries_.push_back({kind, edge});
    } else if (seenBeyond_[owner] == answers_) {
      entries_.push_back({kind, owner});
    }
  }
  return finish();
}

std::span<const LayerEntry> LabelRows::finish() {
  ++answers_;
  if (hasLanes_) closeLanes(problem_, entries_);
  return entries_;
}

}  // namespace sugi::layout
